//! The state of a game as a whole: resetting it, copying it for a save, and undoing a trial.

mod game_state;
mod macros;
mod registry;
mod undo;

pub(crate) use game_state::{
    EntityState, GameState, clear_game, headless_world, prepare_for_games,
};
pub(crate) use registry::{GameResources, StateComponent};
pub(crate) use undo::UndoPoint;
