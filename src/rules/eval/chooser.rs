//! Where a rule's randomness comes from: the `Chooser` trait, and the game's seeded `Dice`.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use crate::rules::defs::Expr;

/// Makes a rule's random choices: by rolling dice, by trying every path for the odds, or by forcing one path.
pub(crate) trait Chooser {
    /// Picks an index into `weights`, which must not all be zero.
    fn pick(&mut self, weights: &[u64]) -> usize;

    /// The sum of dice on which the path through the rule depends, such as those in a condition.
    fn deciding_dice(&mut self, count: u64, sides: u64) -> u64;

    /// The sum of dice that only set an amount, such as damage.
    fn amount_dice(&mut self, count: u64, sides: u64) -> u64 {
        self.deciding_dice(count, sides)
    }

    /// Whether the dice in an amount go to `deciding_dice`. Real dice cannot tell what will depend on
    /// an amount, so they count every one that `is_stored` in a variable.
    fn tracks(&self, _amount: &Expr, is_stored: bool) -> bool {
        is_stored
    }

    /// Whether this chooser rolls real dice. The one that explores paths for the odds does not.
    fn rolls(&self) -> bool {
        true
    }
}

/// The seeded random number generator for gameplay: portable, saved with the game, and never used for cosmetics.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number from 0 to `bound - 1`. Sampled here, so that an upgrade of `rand` cannot change a game.
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        if bound <= 1 {
            return 0;
        }
        loop {
            let bits = self.0.next_u64();
            // Rejects the few values that would bias the result. The first test nearly always avoids a division.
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

/// Dice that keep their results on a tape, and give those again before they roll anew.
///
/// A rule that stopped at a question is run again from its start once that is answered, and so must fall the same way.
pub(crate) struct TapedDice<'a> {
    tape: &'a mut Vec<u64>,
    played: usize,
    dice: &'a mut Dice,
}

impl<'a> TapedDice<'a> {
    pub(crate) fn new(tape: &'a mut Vec<u64>, dice: &'a mut Dice) -> Self {
        Self { tape, played: 0, dice }
    }

    fn next(&mut self, roll: impl FnOnce(&mut Dice) -> u64) -> u64 {
        if self.played == self.tape.len() {
            self.tape.push(roll(self.dice));
        }
        self.played += 1;
        self.tape[self.played - 1]
    }
}

impl Chooser for TapedDice<'_> {
    fn pick(&mut self, weights: &[u64]) -> usize {
        // The rule may have been edited since the tape was saved.
        (self.next(|dice| dice.pick(weights) as u64) as usize).min(weights.len() - 1)
    }

    fn deciding_dice(&mut self, count: u64, sides: u64) -> u64 {
        self.next(|dice| dice.deciding_dice(count, sides)).clamp(count, count * sides)
    }
}
