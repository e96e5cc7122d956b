//! The turn counter, and the energy that creatures spend to act.

use bevy::prelude::*;

/// The game's turn counter, and when attribute exercise is next checked.
#[derive(Resource, Debug, Clone, Default, Reflect)]
#[reflect(Resource)]
pub(crate) struct Clock {
    pub turn: i64,
    /// The next turn on which exercise and abuse may change attributes.
    pub next_training: i64,
}

/// A creature's action points: each round adds its speed, and each action spends a fixed cost.
#[derive(Component, Debug, Clone, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Energy(pub i64);
