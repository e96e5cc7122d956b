//! How a game ended.

use bevy::prelude::*;

/// How the game ended. This resource exists only once the game is over.
#[derive(Resource, Debug, Clone, PartialEq, Reflect)]
#[reflect(Resource)]
#[non_exhaustive]
pub struct Ending {
    /// Whether the hero won, or died.
    pub won: bool,
    /// The cause of the death or the win.
    pub cause: String,
}
