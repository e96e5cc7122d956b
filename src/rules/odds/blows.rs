//! The chances to hit and to be hit, weighed from the same rules that roll them.

use super::{Chance, Mode, Wager, branches::distribution};
use crate::rules::{
    Rules,
    defs::Script,
    engine::{Formula, Given, Hook},
    lang::{Effect, Facts, Scope},
};

/// That the hero's attack does harm. `facts` hold the weapon and the foe.
pub(crate) fn chance_to_hit(rules: &Rules, facts: &Facts) -> Option<Chance> {
    let attack = Wager::certain(Script::Rule(Hook::HeroAttacks.id()), facts.clone(), Mode::Hall);
    let hits = attack.weighing(rules).ok()?.branches.into_iter().filter(|(_, branch)| {
        branch.verdict.effects.iter().any(|(effect, _)| matches!(effect, Effect::Hurt(_)))
    });
    Some(hits.map(|(_, branch)| branch.chance).sum())
}

/// That the foe's first blow lands, if it has one.
pub(crate) fn chance_to_be_hit(rules: &Rules, facts: &Facts) -> Option<Chance> {
    let (nth, _) = rules.monsters[facts.foe?.kind].blows().next()?;
    let mut facts = facts.clone();
    let armour = Scope::peek(rules, facts.clone(), rules.formula(Formula::ArmourClass));
    facts.set_local(Given::Value.id(), armour);
    facts.set_local(Given::Nth.id(), nth as i64);
    let chances = distribution(rules, rules.formula(Formula::MonsterHits), &facts)?;
    Some(chances.into_iter().filter(|(value, _)| *value != 0).map(|(_, chance)| chance).sum())
}
