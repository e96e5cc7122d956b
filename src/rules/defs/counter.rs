//! Counters: numbers that the rules define, and keep on the hero, a thing, a floor or the game.

use std::collections::BTreeMap;

use bevy::reflect::Reflect;
use serde::Deserialize;

use super::{art::SpriteDef, expr::Expr};
use crate::rules::id::Id;

/// A number that the rules define and keep, such as `moon`, which they read as `hero.moon`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CounterDef {
    pub(crate) id: Id<CounterDef>,
    #[serde(default)]
    pub(crate) of: CounterOwner,
    /// If the counter has a name, the odds say what happens to it, and the Hall's controls can set it.
    pub(crate) name: Option<String>,
    /// The name when the odds tell of gaining or spending just one, if it differs.
    pub(crate) singular: Option<String>,
    #[serde(default)]
    pub(crate) start: i32,
    /// The least and the most that it can be.
    pub(crate) range: (i32, i32),
    /// Names that a situation may use for its values.
    #[serde(default)]
    pub(crate) words: BTreeMap<String, i32>,
    /// For a feature's counter: a sprite that circles the feature, once for each point, while the hero is beside it.
    pub(crate) token: Option<Id<SpriteDef>>,
    /// What having `$value` of it is worth to the bot, in hit points.
    pub(crate) worth: Option<Expr>,
}

/// What a counter is kept on. Each thing of that kind has a value of its own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum CounterOwner {
    #[default]
    Hero,
    Game,
    Floor,
    Feature,
    Item,
    Monster,
}

impl CounterOwner {
    /// Whether there are many of these at once, each with [`CounterValues`] of its own.
    pub(crate) fn is_a_thing(self) -> bool {
        matches!(self, Self::Feature | Self::Item | Self::Monster)
    }
}

impl CounterDef {
    /// Whether it is something of worth that the hero begins with, as water is.
    pub(crate) fn is_a_supply(&self) -> bool {
        self.worth.is_some() && self.start > 0 && self.of == CounterOwner::Hero
    }

    pub(crate) fn written(&self, value: i64) -> String {
        let word = self.words.iter().find(|(_, named)| i64::from(**named) == value);
        word.map_or_else(|| value.to_string(), |(word, _)| word.clone())
    }

    pub(crate) fn bounded(&self, value: i64) -> i64 {
        value.min(self.range.1.into()).max(self.range.0.into())
    }

    /// Stores `value` in a map that leaves out whatever is at its start.
    pub(crate) fn store(&self, value: i64, counters: &mut BTreeMap<Id<Self>, i64>) {
        match self.bounded(value) {
            value if value == i64::from(self.start) => counters.remove(&self.id),
            value => counters.insert(self.id, value),
        };
    }
}

/// The counters of one feature, item or monster that differ from their start.
///
/// It is a small array and not a map, so that the things which hold it stay cheap to copy.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Reflect)]
#[reflect(opaque, Debug)]
pub struct CounterValues {
    /// Each counter's `Id::index` plus one, and its value, the highest index first. A slot that is free is all zeros.
    slots: [(u32, i32); Self::CAPACITY],
}

impl CounterValues {
    pub(crate) const CAPACITY: usize = 6;

    fn key(id: Id<CounterDef>) -> u32 {
        id.index() as u32 + 1
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.slots[0].0 == 0
    }

    pub(crate) fn get(&self, def: &CounterDef) -> i64 {
        let slot = self.slots.iter().find(|(key, _)| *key == Self::key(def.id));
        slot.map_or(def.start, |(_, value)| *value).into()
    }

    /// Returns whether there was room.
    pub(crate) fn set(&mut self, def: &CounterDef, value: i64) -> bool {
        self.put(def.id, Some(def.bounded(value) as i32).filter(|&it| it != def.start))
    }

    fn put(&mut self, id: Id<CounterDef>, value: Option<i32>) -> bool {
        let slot = self.slots.iter_mut().find(|(key, _)| [Self::key(id), 0].contains(key));
        let Some(slot) = slot else { return value.is_none() };
        *slot = value.map_or((0, 0), |value| (Self::key(id), value));
        self.slots.sort_by(|a, b| b.cmp(a));
        true
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Id<CounterDef>, i64)> {
        self.slots.iter().map_while(|&(key, value)| {
            Some((Id::at_index(key.checked_sub(1)? as usize)?, value.into()))
        })
    }
}

impl FromIterator<(Id<CounterDef>, i64)> for CounterValues {
    fn from_iter<I: IntoIterator<Item = (Id<CounterDef>, i64)>>(values: I) -> Self {
        let mut all = Self::default();
        for (id, value) in values {
            all.put(id, value.try_into().ok());
        }
        all
    }
}
