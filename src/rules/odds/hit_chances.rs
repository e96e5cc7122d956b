//! The melee chances to hit and to be hit, weighed from the same rules that roll them.

use super::{chance::Chance, explorer::distribution, game_mode::GameMode, query::OddsQuery};
use crate::rules::{
    defs::{EngineFormula, EngineRule, FormulaInput},
    eval::{Effect, ExprEvaluator, Facts},
    rule_set::Rules,
    script_id::ScriptId,
};

/// The chance that the hero's attack does harm. `facts` must hold the weapon and the foe.
pub(crate) fn chance_to_hit(rules: &Rules, facts: &Facts) -> Option<Chance> {
    let attack = OddsQuery::certain(
        ScriptId::Rule(EngineRule::HeroAttacks.id()),
        facts.clone(),
        GameMode::Hall,
    );
    let hits = attack.weighing(rules).ok()?.branches.into_iter().filter(|(_, branch)| {
        branch.evaluation.effects.iter().any(|(effect, _)| matches!(effect, Effect::Hurt(_)))
    });
    Some(hits.map(|(_, branch)| branch.chance).sum())
}

/// The chance that the foe's first melee attack hits the hero, if it has one.
pub(crate) fn chance_to_be_hit(rules: &Rules, facts: &Facts) -> Option<Chance> {
    let (nth, _) = rules.monsters[facts.foe?.kind].blows().next()?;
    let mut facts = facts.clone();
    let armour =
        ExprEvaluator::peek(rules, facts.clone(), rules.formula(EngineFormula::ArmourClass));
    facts.set_local(FormulaInput::Value.id(), armour);
    facts.set_local(FormulaInput::Nth.id(), nth as i64);
    let chances = distribution(rules, rules.formula(EngineFormula::MonsterHits), &facts)?;
    Some(chances.into_iter().filter(|(value, _)| *value != 0).map(|(_, chance)| chance).sum())
}
