//! The turn counter, and the energy that creatures spend to act.

use bevy::prelude::*;

#[derive(Resource, Debug, Clone, Default, Reflect)]
#[reflect(Resource)]
pub(crate) struct Clock {
    pub turn: i64,
    /// The turn on which exercise next shows.
    pub next_training: i64,
}

#[derive(Component, Debug, Clone, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Energy(pub i64);
