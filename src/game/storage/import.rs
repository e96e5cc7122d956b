//! Takes in a save or a replay from elsewhere, such as another machine or the browser.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{home::Storage, writing::write_whole};
use crate::{
    game::save::{Replay, Save, SaveError},
    platform::{Overwrite, files},
};

const MAX_BYTES: u64 = 64 << 20;

/// What a file turned out to be, and where its copy is.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Imported {
    Save(PathBuf),
    Replay(PathBuf),
}

impl Storage {
    /// Copies the file byte for byte, under a name that no other game has, unless it is here already.
    pub(crate) fn import(&self, file: &Path) -> Result<Imported, SaveError> {
        if files::info(file)?.length > MAX_BYTES {
            return Err(io::Error::other(format!("it is over {} MiB", MAX_BYTES >> 20)).into());
        }
        let bytes = files::read(file)?;
        let (folder, kind, name, story): (_, fn(_) -> _, _, _) = match Save::read(&bytes) {
            Err(SaveError::WrongKind(..)) => {
                let replay = Replay::read(&bytes)?;
                ("replays", Imported::Replay, replay.name(), replay.story())
            }
            save => save.map(|it| ("saves", Imported::Save as _, it.name(), it.story().clone()))?,
        };
        let is_the_same = |other: &PathBuf| {
            other.extension().is_some_and(|it| it == "ron")
                && files::info(other).is_ok_and(|it| it.length == bytes.len() as u64)
                && files::read(other).is_ok_and(|it| it == bytes)
        };
        if let Some(copy) = files::entries(&self.0.join(folder)).find(is_the_same) {
            return Ok(kind(copy));
        }
        let slot = self.new_slot(&name)?;
        let copy = self.0.join(folder).join(slot.save.file_name().unwrap_or_default());
        write_whole(&copy, &bytes, Overwrite::No)?;
        slot.lock.tidy_up();
        // The game is here whatever becomes of its entry, which a replay can do without and a save writes again.
        self.note_in_history(&slot.save, &story).ok();
        Ok(kind(copy))
    }
}
