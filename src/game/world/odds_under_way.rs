//! The state of an action that waits for its odds. `turn/slow_odds.rs` works it.

use bevy::{ecs::world::CommandQueue, prelude::*, tasks::Task};

/// Allows an action to take several frames. Without it, each is finished in the update that takes it.
#[derive(Resource, Default)]
pub(crate) struct MayWaitForOdds;

/// Exists while an action waits for its odds. No die has been rolled for it, so the game can be saved or left.
#[derive(Resource)]
pub(crate) struct OddsUnderWay {
    /// Gives the rest of the action.
    pub task: Task<CommandQueue>,
    /// What must follow it, such as the actions that came meanwhile.
    pub afterwards: CommandQueue,
}
