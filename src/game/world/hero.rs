//! The hero's components. `game::hero` has the systems that change them.

use std::sync::Arc;

use bevy::prelude::*;

use super::{clock::Energy, counters::Counters, health::Health};
use crate::rules::{
    Id,
    defs::{Alignment, MonsterDef, RoleDef},
};

/// Marks the player's character.
#[derive(Component, Debug, Clone, Default, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Health, Experience, Luck, Purse, Nutrition, Energy, Counters)]
pub struct Hero;

/// The hero's role (character class), if they have one, and their alignment.
#[derive(Component, Debug, Clone, Copy, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct HeroRole {
    pub id: Option<Id<RoleDef>>,
    pub alignment: Alignment,
}

/// The name of the player's fruit, which messages can mention, as with NetHack's `fruit` option.
#[derive(Resource, Debug, Clone, Default)]
pub(crate) struct FavouriteFruit(pub Arc<str>);

/// The hero's experience level and points.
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

/// The monster shape of a polymorphed hero. While it lasts, their [`Health`] is the form's.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[non_exhaustive]
pub(crate) struct Form {
    /// What they have become.
    pub kind: Id<MonsterDef>,
    /// How many turns it has yet to last.
    pub turns: i64,
    /// The hero's own hit points, restored when the form ends.
    pub(crate) own: Health,
}
