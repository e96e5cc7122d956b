//! Every path through a rule, found by running the evaluator once for each.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::{
    aftermath::{self, BranchEnd, BranchResult, Interruption, WeighingOptions},
    chance::Chance,
    explorer::{BranchExplorer, BranchPath, MAX_BRANCHES, MAX_FORKS, MAX_WORK},
    rule_impact::ImpactCache,
    table::OddsRow,
};
use crate::rules::{
    defs::Outcome,
    eval::{Evaluation, ExprEvaluator, Facts, evaluate},
    fault::Fault,
    id::Id,
    rule_set::Rules,
    script_id::ScriptId,
};

/// The operations that a branch counts for, and each of its effects, since they are kept and later added up.
const WORK_PER_BRANCH: usize = 200;
const WORK_PER_EFFECT: usize = 20;

/// A fault that says that the odds of `script` cannot be given, and why not.
pub(crate) fn unweighable(script: ScriptId, why: &str) -> Fault {
    let (kind, id) = script.owner();
    Fault::about_odds(format!("the odds of the {kind} `{id}` cannot be weighed: {why}"))
}

pub(super) fn too_many_branches(script: ScriptId) -> Fault {
    unweighable(script, "it can go too many ways; it still plays").help(format!(
        "the limits are {MAX_BRANCHES} branches, {MAX_FORKS} forks along one, and {MAX_WORK} operations. \
         `chance(a, b)` goes only two ways, where dice in a condition go one for each total"
    ))
}

/// The operations that it takes to add up fractions with this denominator.
pub(super) fn cost_of(denominator: &BigInt) -> usize {
    (denominator.bits().pow(2) / 64) as usize
}

/// One way that a rule's dice can fall: its chance, its effects, and how the action ends.
#[derive(Debug)]
pub(crate) struct Branch {
    pub chance: Chance,
    pub evaluation: Evaluation,
    pub result: BranchResult,
    pub path: BranchPath,
}

impl Branch {
    /// The outcomes that are sure to be recorded on this branch, death among them.
    pub(crate) fn outcomes(&self) -> BTreeSet<Id<Outcome>> {
        let rows = self.evaluation.outcomes_in_first(self.result.reached);
        rows.chain((self.result.end == BranchEnd::Dies).then(OddsRow::death)).collect()
    }
}

/// Every branch of `script`. `work` counts the operations, against the limit for one weighing.
pub(super) fn branches(
    rules: &Rules,
    script: ScriptId,
    facts: &Facts,
    mut options: WeighingOptions,
    work: &mut usize,
) -> Result<Vec<Branch>, Fault> {
    let mut explorer = BranchExplorer::default();
    explorer.work = *work;
    let (mut found, mut common, mut impacts) =
        (Vec::new(), BigInt::one(), ImpactCache::new(rules, &facts.hero));
    let (mut has_rolled_for_aftermath, mut charged) = (false, *work);
    loop {
        let (result, spent) =
            evaluate(ExprEvaluator::new(rules, facts.clone(), &mut explorer), script);
        explorer.work += spent;
        let result = result.map_err(Interruption::from).and_then(|evaluation| {
            let foreseen = aftermath::simulate_effects(
                rules,
                facts,
                &evaluation,
                options,
                &mut explorer,
                &mut impacts,
            );
            has_rolled_for_aftermath |= matches!(foreseen, Err(Interruption::NeedsExactAmount(_)));
            Ok((foreseen?, evaluation))
        });
        let effects = result.as_ref().map_or(0, |(_, it)| it.effects.len());
        explorer.work += WORK_PER_BRANCH + effects * WORK_PER_EFFECT;
        rules.spend(explorer.work.saturating_sub(std::mem::replace(&mut charged, explorer.work)));
        if !rules.has_work_left() {
            return Err(unweighable(script, "it takes too long"));
        }
        if found.len() == MAX_BRANCHES || explorer.is_spent() {
            // The rule's own table may yet be weighed, with only death left in doubt.
            if options.may_fork && (has_rolled_for_aftermath || impacts.any_matters()) {
                options.may_fork = false;
                return branches(rules, script, facts, options, work);
            }
            *work = explorer.work;
            return Err(too_many_branches(script));
        }
        let (result, evaluation) = match result {
            Ok(read) => read,
            Err(Interruption::Fault(fault)) => return Err(fault),
            Err(Interruption::NeedsExactAmount(amounts)) => {
                explorer.restart_tracking(amounts);
                found.clear();
                continue;
            }
        };
        let chance = explorer.chance();
        common = common.lcm(chance.denom());
        explorer.work += cost_of(&common);
        found.push(Branch { chance, evaluation, result, path: explorer.path() });
        if !explorer.advance() {
            *work = explorer.work;
            return Ok(found);
        }
    }
}
