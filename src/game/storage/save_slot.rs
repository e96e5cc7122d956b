//! One Descent's files, and the lock that keeps two copies of the game from sharing them.

use std::path::{Path, PathBuf};

use super::{
    home::Storage,
    writing::{back_up, write_whole},
};
use crate::{
    game::save::{Replay, Save, SaveError, WriteError},
    platform::{self, Lock, Overwrite, files},
};

/// The paths of one game's save and replay, with a lock that keeps other copies of the game from them.
#[derive(Debug)]
pub(crate) struct SaveSlot {
    home: Storage,
    pub(super) save: PathBuf,
    replay: PathBuf,
    pub(super) lock: Lock,
}

/// The error from saving: which of a game's files could not be written. It displays as a clause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub(crate) enum StoreError {
    /// The save could not be written. Any earlier one is intact.
    #[error("the game could not be saved: {0}")]
    Save(SaveError),
    /// The save, or a finished game's replay, was written, but another of its files was not.
    #[error("the game is saved, but {0}")]
    AfterSaving(WriteError),
    /// The replay of a finished game could not be written.
    #[error("the replay could not be kept: {0}")]
    LastReplay(WriteError),
}

impl Storage {
    /// A slot for a new game, under a file name that starts with `name` and that no other save or replay has.
    pub(crate) fn new_slot(&self, name: &str) -> Result<SaveSlot, SaveError> {
        let mut nth = 0;
        loop {
            nth += 1;
            let save = self.0.join("saves").join(format!("{name}-{nth}.ron"));
            let is_used = || {
                [&save, &self.replay_of(&save), &self.record_of(&save)]
                    .into_iter()
                    .any(|it| platform::exists(it))
            };
            if is_used() {
                continue;
            }
            match self.claim(&save) {
                Err(SaveError::InUse) => {}
                // Another copy of the game may have used this name between the first check and the lock.
                Ok(_) if is_used() => {}
                claimed => return claimed,
            }
        }
    }

    /// Reads a save, and locks it against other copies of the game.
    pub(crate) fn open(&self, save: &Path) -> Result<(SaveSlot, Save), SaveError> {
        files::info(save)?;
        let slot = self.claim(save)?;
        Ok((slot, Storage::read_save(save)?))
    }

    /// Reads a save and takes no lock on it. To play the game, use [`Self::open`].
    pub(crate) fn read_save(path: &Path) -> Result<Save, SaveError> {
        Save::read(&files::read(path)?)
    }

    pub(crate) fn read_replay(path: &Path) -> Result<Replay, SaveError> {
        Replay::read(&files::read(path)?)
    }

    fn replay_of(&self, save: &Path) -> PathBuf {
        self.0.join("replays").join(save.file_name().unwrap_or_default())
    }

    fn claim(&self, save: &Path) -> Result<SaveSlot, SaveError> {
        let lock = Lock::take(save).map_err(WriteError::of(save))?.ok_or(SaveError::InUse)?;
        Ok(SaveSlot {
            home: self.clone(),
            save: save.to_owned(),
            replay: self.replay_of(save),
            lock,
        })
    }
}

impl SaveSlot {
    /// Whether no other copy of the game has written to it since it was claimed.
    pub(crate) fn is_untouched(&self) -> bool {
        self.lock.is_untouched()
    }

    /// Writes the save, the replay and the history's entry. A game that is over leaves no save.
    pub(crate) fn store(&self, save: &Save) -> Result<(), StoreError> {
        let write_replay = || write_whole(&self.replay, save.replay().written(), Overwrite::Yes);
        let note_folders = || self.home.note_pack_folders(&self.save, &save.pack_folders);
        let note_story = || self.home.note_in_history(&self.save, save.story());
        if save.is_over() {
            write_replay().map_err(StoreError::LastReplay)?;
            let noted = note_folders().and(note_story()).map_err(StoreError::AfterSaving);
            self.lock.tidy_up();
            let removed =
                platform::exists(&self.save).then(|| files::remove_file(&self.save)).transpose();
            removed.map_err(|error| StoreError::Save(WriteError::of(&self.save)(error).into()))?;
            return noted;
        }
        write_whole(&self.save, save.written(), Overwrite::Yes)
            .map_err(|error| StoreError::Save(error.into()))?;
        let others =
            [self.home.note_played(&self.save), note_folders(), write_replay(), note_story()];
        others.into_iter().collect::<Result<(), _>>().map_err(StoreError::AfterSaving)
    }

    /// Keeps a copy of the save as it is now, beside it.
    pub(crate) fn back_up(&self) -> Result<(), WriteError> {
        back_up(&self.save)
    }
}
