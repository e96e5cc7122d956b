//! The player's own files: saves, replays, the history and settings. Nothing else in `game` or `view` touches a disk.

pub(crate) mod disk;
mod editable_ron;
mod history;
mod home;
mod save_slot;

pub(crate) use disk::{Overwrite, write_whole};
pub(crate) use editable_ron::{EditableRonFile, RonEntry};
pub(crate) use history::{PastRun, today};
pub(crate) use home::Storage;
pub(crate) use save_slot::{SaveSlot, StoreError};
