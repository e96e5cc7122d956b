//! Hit points.

use bevy::prelude::*;

/// Hit points, of the hero or a monster.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub struct Health {
    /// How many are left.
    pub hp: i64,
    /// How many there can be.
    pub max: i64,
}

impl Health {
    pub(crate) fn full(max: i64) -> Self {
        Self { hp: max.max(1), max: max.max(1) }
    }
}
