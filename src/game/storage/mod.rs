//! The player's own files: saves, replays, the history and settings. Nothing else in `game` or `view` touches a file.

mod editable_ron;
mod history;
mod home;
mod import;
mod save_slot;
mod writing;

pub(crate) use editable_ron::{EditableRonFile, RonEntry};
pub(crate) use history::{PastRun, today};
pub(crate) use home::Storage;
pub(crate) use import::Imported;
pub(crate) use save_slot::{SaveSlot, StoreError};
pub(crate) use writing::write_whole;
