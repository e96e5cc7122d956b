//! The counters that the rules keep on the hero, the game, features and monsters. A floor's are in its `Map`.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::map::Map;
use crate::rules::{
    Id, Rules,
    defs::{CounterDef, CounterOwner, CounterValues},
};

/// The hero's counters, and the game's. One that is absent has its starting value.
#[derive(Component, Debug, Clone, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Counters(pub BTreeMap<Id<CounterDef>, i64>);

impl Counters {
    /// The game's counters, with those of the floor that `map` is.
    pub(crate) fn of_the_world(&self, rules: &Rules, map: &Map) -> BTreeMap<Id<CounterDef>, i64> {
        if !rules.usage().counts_on_the_world {
            return BTreeMap::new();
        }
        let is_the_games =
            |id| rules.counters.get(id).is_some_and(|def| def.of == CounterOwner::Game);
        let games = self.0.iter().filter(|(id, _)| is_the_games(**id));
        games.chain(&map.counters).map(|(&id, &value)| (id, value)).collect()
    }
}

/// The counters of a feature or a monster. Absent until one is set.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct OwnCounters(pub CounterValues);

impl OwnCounters {
    /// Gives an entity these counters.
    pub(crate) fn put(values: CounterValues) -> impl EntityCommand<Out = ()> {
        move |mut entity: EntityWorldMut| {
            if !values.is_empty() || entity.contains::<Self>() {
                entity.insert(Self(values));
            }
        }
    }
}
