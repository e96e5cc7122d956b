//! Saved games and replays. `docs/saves.md` gives their formats.

mod carry_over;
mod envelope;
mod error;
mod format_version;
mod kept_game;
mod repair;
mod replay;
mod run_record;
mod saved_game;
mod schema;
mod snapshot;

pub(crate) use carry_over::carry_recording_over;
pub(crate) use error::{SaveError, WriteError};
pub(crate) use kept_game::KeptGame;
pub(crate) use replay::{Divergence, Replay};
pub use saved_game::Save;
pub(crate) use schema::RunRecord;
