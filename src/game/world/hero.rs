//! The hero's components. `game::hero` has the systems that change them.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::{clock::Energy, health::Health};
use crate::rules::{
    Id,
    defs::{Alignment, CounterDef, MonsterDef, RoleDef},
};

/// Marks the player's character.
#[derive(Component, Debug, Clone, Default, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Health, Experience, Luck, Purse, Nutrition, Energy, Counters)]
pub struct Hero;

#[derive(Component, Debug, Clone, Copy, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct HeroRole {
    pub id: Option<Id<RoleDef>>,
    pub alignment: Alignment,
}

#[derive(Resource, Debug, Clone, Default)]
pub(crate) struct FavouriteFruit(pub Arc<str>);

/// How seasoned the hero is.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub(crate) struct Experience {
    /// The experience level, XL.
    pub level: i64,
    /// Points earned in all.
    pub points: i64,
}

impl Default for Experience {
    fn default() -> Self {
        Self { level: 1, points: 0 }
    }
}

/// The hero's own Luck, before any luckstone.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub(crate) struct Luck(pub i64);

/// The hero's gold.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub(crate) struct Purse(pub i64);

/// How well fed the hero is.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub(crate) struct Nutrition(pub i64);

/// One that is absent is as it starts.
#[derive(Component, Debug, Clone, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Counters(pub BTreeMap<Id<CounterDef>, i64>);

/// On a hero who is in a monster's shape. Meanwhile their [`Health`] is the form's.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[non_exhaustive]
pub(crate) struct Form {
    /// What they have become.
    pub kind: Id<MonsterDef>,
    /// How many turns it has yet to last.
    pub turns: i64,
    pub(crate) own: Health,
}
