//! The careful bot's memory of what it has weighed. Weighing is slow, so a verdict is kept while the hero is much the same.

use std::{
    cell::RefCell,
    hash::{DefaultHasher, Hash, Hasher},
};

use bevy::platform::collections::HashMap;

use crate::rules::{
    Id, Rules, Stat,
    defs::{ItemRole, MonsterDef, Outcome},
    eval::FeatureFacts,
    odds::{OddsQuery, approximate},
};

/// No verdict is kept for more turns than this, since it may depend on anything.
const STALE_AFTER: i64 = 300;

/// What an action comes to, over every way that its dice can fall.
#[derive(Debug, Clone, Default)]
pub(super) struct Verdict {
    pub worth: f64,
    /// The chance that it is a gaze which finds what is sought.
    pub finds: f64,
    /// The chance that the feature is still there afterwards, and the state that it is then likeliest to be in.
    pub lasts: f64,
    pub feature: Option<FeatureFacts>,
    pub outcomes: Vec<Id<Outcome>>,
}

/// The verdicts so far, by a hash of what they depend on.
#[derive(Default)]
pub(super) struct Verdicts {
    pub actions: RefCell<HashMap<u64, Verdict>>,
    /// What each kind of monster and the hero take from each other in a round, by the hero's level and armour.
    pub rounds: RefCell<HashMap<(Id<MonsterDef>, i64, i64), (f64, f64)>>,
}

/// A hash of an action, and of all about the hero that could change its worth by much.
/// A rough one leaves out their health and their water.
pub(super) fn sketch(rules: &Rules, query: &OddsQuery, moods: [bool; 2], is_rough: bool) -> u64 {
    let (hero, mut hash) = (&query.facts.hero, DefaultHasher::new());
    let item = query.facts.item(ItemRole::Item).map(|it| (it.item, it.equipped));
    (query.script, item, &hero.intrinsics, moods, is_rough).hash(&mut hash);
    query
        .cases
        .iter()
        .for_each(|(it, chance)| (it, (5.0 * approximate(chance)) as u8).hash(&mut hash));
    let stats = [hero.stat(Stat::Xl), hero.stat(Stat::Luck).signum(), hero.stat(Stat::Town)];
    (stats, hero.stat(Stat::Turn) / STALE_AFTER).hash(&mut hash);
    let charms =
        hero.carried.iter().filter(|it| rules.slot_tag_of(&rules.items[it.item.kind]).is_some());
    charms.for_each(|it| it.item.kind.hash(&mut hash));
    if !is_rough {
        (6 * hero.stat(Stat::Hp) / hero.stat(Stat::MaxHp).max(1)).hash(&mut hash);
        let running_down = rules.counters.values().filter(|def| def.is_a_supply());
        running_down.for_each(|def| (hero.counter(def) / 5).hash(&mut hash));
    }
    hash.finish()
}
