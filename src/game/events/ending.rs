//! How a game ended.

use bevy::prelude::*;

/// Present once the game is over.
#[derive(Resource, Debug, Clone, PartialEq, Reflect)]
#[reflect(Resource)]
#[non_exhaustive]
pub struct Ending {
    /// Whether the hero won, or died.
    pub won: bool,
    /// Of what.
    pub cause: String,
}
