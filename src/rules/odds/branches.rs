//! Every path through a rule, found by running the evaluator once for each.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::Chance;
use crate::rules::{
    Fault, Rules,
    defs::Script,
    lang::{Chooser, Dice, Expr, Facts, Halt, Scope, Var, Verdict, evaluate},
};

const MAX_BRANCHES: usize = 50_000;
/// Along one branch. Each makes the fraction longer.
const MAX_FORKS: usize = 100;
/// In the denominator that all the branches share.
const MAX_BITS: u64 = 512;
const MAX_WORK: usize = 3_000_000;

pub(super) fn too_intricate(script: Script) -> Fault {
    let (kind, id) = script.owner();
    Fault::new(format!("the {kind} `{id}` can go too many ways to weigh exactly; it still plays"))
        .help(
            "`chance(a, b)` goes only two ways, where a die in a condition goes one for each side"
                .to_owned(),
        )
}

#[derive(Debug)]
pub(crate) struct Branch {
    pub chance: Chance,
    /// What happens on this path, or why the action is refused.
    pub result: Result<Verdict, String>,
    pub path: Path,
}

/// The deciding choices that lead down one branch.
#[derive(Debug, Clone, Default)]
pub(crate) struct Path {
    choices: Vec<u64>,
    tracked: Vec<Var>,
}

pub(super) fn branches(rules: &Rules, script: Script, facts: &Facts) -> Result<Vec<Branch>, Fault> {
    let mut found = Vec::new();
    let mut explorer = Explorer::default();
    let (mut spent, mut common) = (0, BigInt::one());
    loop {
        let (result, work) =
            evaluate(Scope::new(rules, facts.clone(), &mut explorer), script.steps(rules));
        spent += work;
        if found.len() == MAX_BRANCHES || explorer.forks.len() > MAX_FORKS || spent > MAX_WORK {
            return Err(too_intricate(script));
        }
        let result = match result {
            Ok(verdict) => Ok(verdict),
            Err(Halt::Stop) => Ok(Verdict::default()),
            Err(Halt::Refused(why)) => Err(why),
            Err(Halt::Fault(fault)) => return Err(fault),
            Err(Halt::Untracked(var)) => {
                explorer.tracked.push(var);
                explorer = Explorer { tracked: explorer.tracked, ..Explorer::default() };
                found.clear();
                continue;
            }
        };
        let branch = explorer.branch(result);
        common = common.lcm(branch.chance.denom());
        if common.bits() > MAX_BITS {
            return Err(too_intricate(script));
        }
        found.push(branch);
        if !explorer.advance() {
            return Ok(found);
        }
    }
}

/// The chance that `condition` holds, unless it goes wrong or goes too many ways.
pub(super) fn chance_that(rules: &Rules, condition: &Expr, facts: &Facts) -> Option<Chance> {
    let (mut explorer, mut sum) = (Explorer::default(), Chance::default());
    for _ in 0..MAX_BRANCHES {
        let holds = Scope::new(rules, facts.clone(), &mut explorer).value(condition).ok()? != 0;
        if explorer.forks.len() > MAX_FORKS {
            break;
        }
        if holds {
            sum += explorer.branch(Ok(Verdict::default())).chance;
        }
        if !explorer.advance() {
            return Some(sum);
        }
    }
    None
}

enum Options {
    Even(u64),
    Weighted(Vec<u64>),
}

impl Options {
    /// The first option from `start` on that can happen.
    fn first_from(&self, start: u64) -> Option<u64> {
        match self {
            Self::Even(sides) => (start < *sides).then_some(start),
            Self::Weighted(weights) => {
                (start..weights.len() as u64).find(|&i| weights[i as usize] > 0)
            }
        }
    }

    fn fraction(&self, taken: u64) -> (u64, u64) {
        match self {
            Self::Even(sides) => (1, *sides),
            Self::Weighted(weights) => (weights[taken as usize], weights.iter().sum()),
        }
    }
}

/// Replays the choices made so far, then takes the first option at each new fork.
#[derive(Default)]
struct Explorer {
    forks: Vec<(Options, u64)>,
    depth: usize,
    tracked: Vec<Var>,
}

impl Explorer {
    fn choose(&mut self, options: impl FnOnce() -> Options) -> u64 {
        if self.depth == self.forks.len() {
            let options = options();
            let first = options.first_from(0).unwrap_or_default();
            self.forks.push((options, first));
        }
        self.depth += 1;
        self.forks[self.depth - 1].1
    }

    fn branch(&self, result: Result<Verdict, String>) -> Branch {
        let (mut wins, mut out_of) = (BigInt::one(), BigInt::one());
        for (options, taken) in &self.forks {
            let (weight, total) = options.fraction(*taken);
            wins *= weight;
            out_of *= total;
        }
        let choices = self.forks.iter().map(|(_, taken)| *taken).collect();
        let path = Path { choices, tracked: self.tracked.clone() };
        Branch { chance: Chance::new(wins, out_of), result, path }
    }

    /// Moves on to the next path, if there is one.
    fn advance(&mut self) -> bool {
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

impl Chooser for Explorer {
    fn pick(&mut self, weights: &[u64]) -> usize {
        self.choose(|| Options::Weighted(weights.to_vec())) as usize
    }

    fn deciding_die(&mut self, sides: u64) -> u64 {
        self.choose(|| Options::Even(sides)) + 1
    }

    /// The highest face, which tells whether a row could kill.
    fn amount_die(&mut self, sides: u64) -> u64 {
        sides
    }

    fn tracks(&self, var: Var) -> bool {
        self.tracked.contains(&var)
    }

    fn rolls(&self) -> bool {
        false
    }
}

/// Follows a path, and rolls the dice that it leaves open.
pub(crate) struct Steered<'a> {
    choices: std::vec::IntoIter<u64>,
    tracked: Vec<Var>,
    dice: &'a mut Dice,
}

impl Path {
    pub fn steer(self, dice: &mut Dice) -> Steered<'_> {
        Steered { choices: self.choices.into_iter(), tracked: self.tracked, dice }
    }
}

impl Chooser for Steered<'_> {
    fn pick(&mut self, weights: &[u64]) -> usize {
        let planned = self.choices.next().map(|choice| choice as usize);
        planned.filter(|&index| index < weights.len()).unwrap_or_else(|| self.dice.pick(weights))
    }

    fn deciding_die(&mut self, sides: u64) -> u64 {
        self.choices.next().map_or_else(|| self.dice.deciding_die(sides), |face| face + 1)
    }

    fn amount_die(&mut self, sides: u64) -> u64 {
        self.dice.amount_die(sides)
    }

    fn tracks(&self, var: Var) -> bool {
        self.tracked.contains(&var)
    }
}
