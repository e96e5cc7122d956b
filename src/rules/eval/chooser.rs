//! Where a rule's randomness comes from. Swapping this turns rolling into weighing or steering.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use crate::rules::defs::Expr;

pub(crate) trait Chooser {
    /// One of `weights`, which are not all zero, by its index.
    fn pick(&mut self, weights: &[u64]) -> usize;

    /// The sum of some dice, on which the path through the rule depends.
    fn deciding_dice(&mut self, count: u64, sides: u64) -> u64;

    /// The sum of some dice that only set an amount.
    fn amount_dice(&mut self, count: u64, sides: u64) -> u64 {
        self.deciding_dice(count, sides)
    }

    /// Whether the dice of an amount count as deciding. Real dice cannot tell what will depend on
    /// an amount, so they count every one that `is_stored` in a variable.
    fn tracks(&self, _amount: &Expr, is_stored: bool) -> bool {
        is_stored
    }

    /// Whether it rolls real dice, and does not merely explore.
    fn rolls(&self) -> bool {
        true
    }
}

/// The game's own dice: portable, saved with the game, and never used for cosmetics.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// From 0 to `bound - 1`. Sampled here, so that an upgrade of `rand` cannot change a game.
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        if bound <= 1 {
            return 0;
        }
        loop {
            let bits = self.0.next_u64();
            // The first test nearly always spares a division.
            if bits < u64::MAX - bound || bits < u64::MAX - u64::MAX % bound {
                return bits % bound;
            }
        }
    }

    pub(crate) fn one_of<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        options.get(self.below(options.len() as u64) as usize).copied()
    }

    pub(crate) fn weighted<T: Copy>(&mut self, options: &[(T, u64)]) -> Option<T> {
        let weights: Vec<u64> = options.iter().map(|(_, weight)| *weight).collect();
        weights.iter().any(|&weight| weight > 0).then(|| options[self.pick(&weights)].0)
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

impl Chooser for Dice {
    fn pick(&mut self, weights: &[u64]) -> usize {
        let roll = self.below(weights.iter().sum());
        let mut passed = 0;
        let reaches = |weight: &u64| {
            passed += weight;
            roll < passed
        };
        weights.iter().position(reaches).unwrap_or_default()
    }

    fn deciding_dice(&mut self, count: u64, sides: u64) -> u64 {
        (0..count).map(|_| self.below(sides) + 1).sum()
    }
}
