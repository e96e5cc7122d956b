//! The chances to hit and to be hit, weighed from the same rules that roll them.

use super::{Chance, branches};
use crate::rules::{
    Rules,
    defs::Script,
    engine::{Formula, Given, Hook},
    lang::{Effect, Facts, Scope},
};

/// That the hero's attack does harm. `facts` hold the weapon and the foe.
pub(crate) fn chance_to_hit(rules: &Rules, facts: &Facts) -> Option<Chance> {
    let ways = branches::branches(rules, Script::Rule(Hook::HeroAttacks.id()), facts).ok()?;
    let hits = ways.into_iter().filter(|way| {
        let mut effects = way.result.iter().flat_map(|verdict| &verdict.effects);
        effects.any(|(effect, _)| matches!(effect, Effect::Hurt(_)))
    });
    Some(hits.map(|way| way.chance).sum())
}

/// That the foe's first blow lands, if it has one.
pub(crate) fn chance_to_be_hit(rules: &Rules, facts: &Facts) -> Option<Chance> {
    let (nth, _) = rules.monsters[facts.foe?.kind].blows().next()?;
    let mut facts = facts.clone();
    let armour = Scope::peek(rules, facts.clone(), rules.formula(Formula::ArmourClass));
    facts.set_local(Given::Value.id(), armour);
    facts.set_local(Given::Nth.id(), nth as i64);
    branches::chance_that(rules, rules.formula(Formula::MonsterHits), &facts)
}
