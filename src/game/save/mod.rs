//! Saved games and replays. `docs/saves.md` gives their formats.

mod carry_over;
mod envelope;
mod error;
mod format_version;
mod repair;
mod replay;
mod saved_game;
mod schema;
mod snapshot;

pub(crate) use carry_over::carry_recording_over;
pub(crate) use error::{SaveError, WriteError};
pub(crate) use replay::{Divergence, Replay};
pub use saved_game::Save;
