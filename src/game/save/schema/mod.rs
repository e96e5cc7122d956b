//! The file format of saves and replays, declared separately from the types that the game runs on.
//!
//! The quoted names and the shapes here are the format. Renaming a Rust type or field changes no
//! file, and adding one does not compile until it is listed. A change that an older Scrywell could
//! misread needs a new `FORMAT`, and a migration like that in `migrate_format_1.rs`.

mod actions;
mod agenda;
mod effects;
mod game;
mod items;
mod levels;
mod macros;
mod memoir;
mod migrate_format_1;
mod paused_rule;
mod read;
mod save_and_replay;
mod stored;
mod things;

pub(crate) use migrate_format_1::format_one_digest;
pub(crate) use read::{read_replay, read_save};
pub(crate) use save_and_replay::{ReplayFile, RunRecord, SaveFile};
pub(crate) use stored::Stored;
