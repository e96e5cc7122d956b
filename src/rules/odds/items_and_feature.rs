//! What carries over from one try to the next, when an action is repeated.

use std::collections::BTreeMap;

use crate::rules::{
    defs::{CounterDef, CounterValues, ItemDef, ItemRole},
    eval::{Facts, FeatureFacts},
    id::Id,
    item::Item,
    rule_set::Rules,
};

/// The state of the feature, the items and the counters that are not the hero's, which carries over between tries.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct ItemsAndFeature {
    pub feature: Option<FeatureFacts>,
    /// The item acted on, and the tool used on it.
    pub items: [Option<Item>; 2],
    /// The other carried items that bend or react.
    pub charms: Vec<CharmState>,
    pub foe_counters: CounterValues,
    /// The floor's counters, and the game's.
    pub world_counters: BTreeMap<Id<CounterDef>, i64>,
}

/// What is left of a carried item that bends or reacts. Whether it is cursed, and so on, is held fixed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct CharmState {
    kind: Id<ItemDef>,
    count: i64,
    charges: i64,
    counters: CounterValues,
}

impl ItemsAndFeature {
    /// The places in the inventory of the items that bend or react, other than those that the action is about.
    pub(crate) fn charm_places(rules: &Rules, facts: &Facts) -> Vec<usize> {
        if !rules.usage().bends && !rules.usage().reacts() {
            return Vec::new();
        }
        let (taken, carried) = (facts.places_in_inventory(), facts.hero.carried.iter().enumerate());
        let charms = carried.filter(|(at, held)| {
            rules.items[held.item.kind].is_influential() && !taken.contains(&Some(*at))
        });
        charms.map(|(at, _)| at).collect()
    }

    /// Each of the charms that the first try began with, as it is now. One that is gone has a count of 0.
    pub(crate) fn worn_down(&self, rules: &Rules, first: &Facts) -> Vec<(usize, Item)> {
        let mut left = self.charms.clone();
        let now = |at: usize| {
            let mut item = first.hero.carried[at].item;
            match left.iter().position(|it| it.kind == item.kind).map(|nth| left.remove(nth)) {
                Some(it) => {
                    (item.stack.count, item.charges, item.stack.counters) =
                        (it.count, it.charges, it.counters)
                }
                None => item.stack.count = 0,
            }
            (at, item)
        };
        Self::charm_places(rules, first).into_iter().map(now).collect()
    }

    pub(crate) fn of(rules: &Rules, facts: &Facts) -> Self {
        let state = |at: usize| {
            let item = facts.hero.carried[at].item;
            CharmState {
                kind: item.kind,
                count: item.count,
                charges: item.charges,
                counters: item.counters,
            }
        };
        Self {
            charms: Self::charm_places(rules, facts).into_iter().map(state).collect(),
            feature: facts.feature,
            items: [ItemRole::Item, ItemRole::With]
                .map(|role| facts.item(role).map(|held| held.item)),
            foe_counters: facts.foe.map(|foe| foe.counters).unwrap_or_default(),
            world_counters: facts.hero.world_counters.clone(),
        }
    }
}
