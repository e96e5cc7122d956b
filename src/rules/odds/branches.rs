//! Every path through a rule, found by running the evaluator once for each.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::{
    Chance, OddsRow,
    aftermath::{self, Circumstances, End, Fate, Interruption},
    explorer::{Explorer, MAX_BRANCHES, MAX_FORKS, MAX_WORK, Path},
    reach::Reaches,
};
use crate::rules::{
    Fault, Id, Outcome, Rules,
    defs::Script,
    lang::{Expr, Facts, Halt, Scope, Verdict, evaluate},
};

/// Says that the odds of `script` cannot be given, and why not.
pub(crate) fn unweighable(script: Script, why: &str) -> Fault {
    let (kind, id) = script.owner();
    Fault::about_odds(format!("the odds of the {kind} `{id}` cannot be weighed: {why}"))
}

pub(super) fn too_intricate(script: Script) -> Fault {
    unweighable(script, "it can go too many ways; it still plays").help(format!(
        "the limits are {MAX_BRANCHES} branches, {MAX_FORKS} forks along one, and {MAX_WORK} operations. \
         `chance(a, b)` goes only two ways, where dice in a condition go one for each total"
    ))
}

/// The operations that it takes to add up fractions with this denominator.
pub(super) fn cost_of(denominator: &BigInt) -> usize {
    (denominator.bits().pow(2) / 64) as usize
}

#[derive(Debug)]
pub(super) struct Branch {
    pub chance: Chance,
    pub verdict: Verdict,
    pub fate: Fate,
    pub path: Path,
}

impl Branch {
    /// The outcomes that are sure to be recorded on this branch, death among them.
    pub fn outcomes(&self) -> BTreeSet<Id<Outcome>> {
        let rows = self.verdict.outcomes_in_first(self.fate.reached);
        rows.chain((self.fate.end == End::Dies).then(OddsRow::death)).collect()
    }
}

/// Every branch of `script`. `work` counts the operations, against the limit for one weighing.
pub(super) fn branches(
    rules: &Rules,
    script: Script,
    facts: &Facts,
    mut circumstances: Circumstances,
    work: &mut usize,
) -> Result<Vec<Branch>, Fault> {
    let mut explorer = Explorer::default();
    explorer.work = *work;
    let (mut found, mut common, mut reaches) = (Vec::new(), BigInt::one(), Reaches::new(rules));
    let mut has_rolled_for_aftermath = false;
    loop {
        let (result, spent) =
            evaluate(Scope::new(rules, facts.clone(), &mut explorer), script.steps(rules));
        explorer.work += spent;
        let result = result.map_err(Interruption::from).and_then(|verdict| {
            let fate = aftermath::foresee(
                rules,
                facts,
                &verdict,
                circumstances,
                &mut explorer,
                &mut reaches,
            );
            has_rolled_for_aftermath |= matches!(fate, Err(Interruption::Untracked(_)));
            Ok((fate?, verdict))
        });
        if found.len() == MAX_BRANCHES || explorer.is_spent() {
            // The rule's own table may yet be weighed, with only death left in doubt.
            if circumstances.may_fork && (has_rolled_for_aftermath || reaches.any_matters()) {
                circumstances.may_fork = false;
                return branches(rules, script, facts, circumstances, work);
            }
            *work = explorer.work;
            return Err(too_intricate(script));
        }
        let (fate, verdict) = match result {
            Ok(read) => read,
            Err(Interruption::Fault(fault)) => return Err(fault),
            Err(Interruption::Untracked(amounts)) => {
                explorer.restart_tracking(amounts);
                found.clear();
                continue;
            }
        };
        let chance = explorer.chance();
        common = common.lcm(chance.denom());
        explorer.work += cost_of(&common);
        found.push(Branch { chance, verdict, fate, path: explorer.path() });
        if !explorer.advance() {
            *work = explorer.work;
            return Ok(found);
        }
    }
}

impl From<Halt> for Interruption {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Untracked(amount) => Self::Untracked(vec![amount]),
            Halt::Fault(fault) => Self::Fault(fault),
            Halt::Stop | Halt::Refused(_) => unreachable!("`evaluate` turns these into verdicts"),
        }
    }
}

/// The chance of each value of an expression, unless it goes wrong or goes too many ways.
pub(super) fn distribution(
    rules: &Rules,
    expr: &Expr,
    facts: &Facts,
) -> Option<BTreeMap<i64, Chance>> {
    let (mut explorer, mut chances) = (Explorer::default(), BTreeMap::<_, Chance>::new());
    for _ in 0..MAX_BRANCHES {
        let value = Scope::over(rules, facts, &[], &mut explorer).value(expr).ok()?;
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
