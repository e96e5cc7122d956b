//! Two choosers that replace the dice: `BranchExplorer` takes every path through a rule, `SteeredDice` a given one.

use std::{collections::BTreeMap, sync::Arc};

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::chance::{Chance, approximate};
use crate::rules::{
    defs::Expr,
    eval::{Chooser, Dice, ExprEvaluator, Facts},
    rule_set::Rules,
};

pub(super) const MAX_BRANCHES: usize = 50_000;
/// The most forks (random choices) along one branch.
pub(super) const MAX_FORKS: usize = 100;
/// The most operations in one weighing: the rule's own on every branch, and arithmetic on long fractions.
pub(super) const MAX_WORK: usize = 60_000_000;

/// The choice made at each fork of one branch, which `SteeredDice` can replay.
#[derive(Debug, Clone, Default)]
pub(crate) struct BranchPath {
    choices: Vec<u64>,
    tracked: Arc<Vec<Expr>>,
}

/// The options at one fork (a random choice in a rule), with their weights.
enum ForkOptions {
    Even(u64),
    /// The weight of each option, and the sum of the weights.
    Weighted(Vec<u64>, u64),
    /// Like `Weighted`, for the totals of several dice, whose weights can overflow a `u64`.
    Totals(Vec<BigInt>, BigInt),
}

impl ForkOptions {
    /// The first option from `start` on that can happen.
    fn first_from(&self, start: u64) -> Option<u64> {
        match self {
            Self::Even(sides) => (start < *sides).then_some(start),
            Self::Weighted(weights, _) => {
                (start..weights.len() as u64).find(|&i| weights[i as usize] > 0)
            }
            Self::Totals(weights, _) => {
                (start..weights.len() as u64).find(|&i| !weights[i as usize].is_zero())
            }
        }
    }
}

/// A `Chooser` that visits every branch of a rule, depth first, one branch for each run of the rule.
///
/// Each run replays the choices made so far, then takes the first option at each new fork.
#[derive(Default)]
pub(super) struct BranchExplorer {
    forks: Vec<(ForkOptions, u64)>,
    depth: usize,
    /// The amounts that have turned out to matter, whose dice are therefore forks.
    tracked: Arc<Vec<Expr>>,
    pub work: usize,
    /// Whether a single fork had more than `MAX_BRANCHES` options.
    has_too_many_options: bool,
}

impl BranchExplorer {
    /// Whether the search has passed a limit, after which none of its choices can be trusted.
    pub(crate) fn is_spent(&self) -> bool {
        self.has_too_many_options || self.forks.len() > MAX_FORKS || self.work > MAX_WORK
    }

    /// Begins again from the first path, with forks for the dice of these amounts too.
    pub(crate) fn restart_tracking(&mut self, amounts: Vec<Expr>) {
        Arc::make_mut(&mut self.tracked).extend(amounts);
        (self.forks, self.depth) = (Vec::new(), 0);
    }

    fn choose(&mut self, options: impl FnOnce(&mut Self) -> ForkOptions) -> u64 {
        if self.depth == self.forks.len() {
            let options = options(self);
            let first = options.first_from(0).unwrap_or_default();
            self.forks.push((options, first));
        }
        self.depth += 1;
        self.forks[self.depth - 1].1
    }

    /// Forks once on the total of `count` draws. Each draw is from 0 to `size - 1`, as likely as its `weight`.
    pub(crate) fn total_of(
        &mut self,
        count: u64,
        size: u64,
        weight: impl Fn(u64) -> BigInt,
    ) -> u64 {
        self.choose(|explorer| {
            let totals = count.saturating_mul(size - 1) + 1;
            explorer.has_too_many_options |= totals > MAX_BRANCHES as u64;
            // Multiplying long numbers takes about as long as ten of a rule's operations.
            let products = count.saturating_mul(size).saturating_mul(totals) / 2;
            explorer.work = explorer.work.saturating_add((products as usize).saturating_mul(10));
            if explorer.is_spent() {
                return ForkOptions::Even(1);
            }
            let single: Vec<_> = (0..size).map(weight).collect();
            let weights =
                (0..count).fold(vec![BigInt::one()], |so_far, _| convolve(&so_far, &single));
            let sum = weights.iter().sum();
            ForkOptions::Totals(weights, sum)
        })
    }

    /// The chance of the path just taken.
    pub(crate) fn chance(&self) -> Chance {
        let (mut wins, mut out_of) = (BigInt::one(), BigInt::one());
        for (options, taken) in &self.forks {
            match options {
                ForkOptions::Even(sides) => out_of *= *sides,
                ForkOptions::Weighted(weights, sum) => {
                    wins *= weights[*taken as usize];
                    out_of *= *sum;
                }
                ForkOptions::Totals(weights, sum) => {
                    wins *= &weights[*taken as usize];
                    out_of *= sum;
                }
            }
        }
        Chance::new(wins, out_of)
    }

    /// The same, as a float, which is far quicker.
    pub(super) fn approximate_chance(&self) -> f64 {
        let of_fork = |(options, taken): &(ForkOptions, u64)| match options {
            ForkOptions::Even(sides) => 1.0 / *sides as f64,
            ForkOptions::Weighted(weights, sum) => weights[*taken as usize] as f64 / *sum as f64,
            ForkOptions::Totals(weights, sum) => {
                approximate(&Chance::new_raw(weights[*taken as usize].clone(), sum.clone()))
            }
        };
        self.forks.iter().map(of_fork).product()
    }

    pub(crate) fn path(&self) -> BranchPath {
        let choices = self.forks.iter().map(|(_, taken)| *taken).collect();
        BranchPath { choices, tracked: self.tracked.clone() }
    }

    /// Moves on to the next path, if there is one.
    pub(crate) fn advance(&mut self) -> bool {
        self.depth = 0;
        while let Some((options, taken)) = self.forks.pop() {
            if let Some(next) = options.first_from(taken + 1) {
                self.forks.push((options, next));
                return true;
            }
        }
        false
    }
}

/// The weights of the sum of two draws.
fn convolve(first: &[BigInt], second: &[BigInt]) -> Vec<BigInt> {
    let mut sums = vec![BigInt::zero(); first.len() + second.len() - 1];
    for (low, a) in first.iter().enumerate() {
        sums[low..].iter_mut().zip(second).for_each(|(sum, b)| *sum += a * b);
    }
    sums
}

impl Chooser for BranchExplorer {
    fn pick(&mut self, weights: &[u64]) -> usize {
        self.choose(|_| ForkOptions::Weighted(weights.to_vec(), weights.iter().sum())) as usize
    }

    fn deciding_dice(&mut self, count: u64, sides: u64) -> u64 {
        self.has_too_many_options |= count > 0 && sides > MAX_BRANCHES as u64;
        count
            + match count {
                _ if count == 0 || sides == 1 => 0,
                1 => self.choose(|_| ForkOptions::Even(sides)),
                _ => self.total_of(count, sides, |_| BigInt::one()),
            }
    }

    fn tracks(&self, amount: &Expr, _is_stored: bool) -> bool {
        self.tracked.iter().any(|tracked| tracked.is(amount))
    }

    fn rolls(&self) -> bool {
        false
    }
}

/// A `Chooser` that forces an outcome: it replays a `BranchPath`, and rolls real dice for everything else.
pub(crate) struct SteeredDice<'a> {
    choices: std::vec::IntoIter<u64>,
    tracked: Arc<Vec<Expr>>,
    dice: &'a mut Dice,
}

impl BranchPath {
    pub(crate) fn steer(self, dice: &mut Dice) -> SteeredDice<'_> {
        SteeredDice { choices: self.choices.into_iter(), tracked: self.tracked, dice }
    }
}

impl Chooser for SteeredDice<'_> {
    fn pick(&mut self, weights: &[u64]) -> usize {
        let planned = self.choices.next().map(|choice| choice as usize);
        planned.filter(|&index| index < weights.len()).unwrap_or_else(|| self.dice.pick(weights))
    }

    fn deciding_dice(&mut self, count: u64, sides: u64) -> u64 {
        let is_a_fork = count > 0 && sides > 1;
        match is_a_fork.then(|| self.choices.next()).flatten() {
            Some(above_the_least) => count + above_the_least,
            None => self.amount_dice(count, sides),
        }
    }

    fn amount_dice(&mut self, count: u64, sides: u64) -> u64 {
        self.dice.amount_dice(count, sides)
    }

    fn tracks(&self, amount: &Expr, _is_stored: bool) -> bool {
        self.tracked.iter().any(|tracked| tracked.is(amount))
    }
}

/// The chance of each value of an expression, or `None` if it faults or passes the explorer's limits.
pub(super) fn distribution(
    rules: &Rules,
    expr: &Expr,
    facts: &Facts,
) -> Option<BTreeMap<i64, Chance>> {
    let (mut explorer, mut chances) = (BranchExplorer::default(), BTreeMap::<_, Chance>::new());
    for _ in 0..MAX_BRANCHES {
        let value = ExprEvaluator::over(rules, facts, &[], &mut explorer).value(expr).ok()?;
        if explorer.is_spent() {
            break;
        }
        *chances.entry(value).or_default() += explorer.chance();
        if !explorer.advance() {
            return Some(chances);
        }
    }
    None
}
