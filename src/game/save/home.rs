//! Where the player's own files live, and how they are written without ever being half there.

use std::{
    cmp::Reverse,
    env,
    fmt::Display,
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use serde::{Serialize, de::DeserializeOwned};

use super::{Save, SaveError};
use crate::rules::decode;

/// The folder of saves, replays, settings and mods.
#[derive(Resource, Debug, Clone)]
pub struct Home(pub PathBuf);

/// The right to write one game's save and replay. No other copy of the game can hold it meanwhile.
#[derive(Debug)]
pub struct Slot {
    save: PathBuf,
    replay: PathBuf,
    _lock: File,
}

impl Home {
    /// `SCRYWELL_HOME`, or else the platform's own place for such files.
    pub fn find() -> Option<Self> {
        let given = env::var_os("SCRYWELL_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        given.or_else(|| Some(dirs::data_dir()?.join("scrywell"))).map(Self)
    }

    pub(crate) fn mods(&self) -> PathBuf {
        self.0.join("mods")
    }

    /// One of the player's small RON files, or the default if there is none.
    pub(crate) fn recall<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T, String> {
        let path = self.0.join(name);
        let unreadable = |cause: &dyn Display| format!("cannot read {}: {cause}", path.display());
        match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(T::default()),
            Err(error) => Err(unreadable(&error)),
            Ok(bytes) => {
                ron::from_str(&(decode(&bytes).0 + "\n")).map_err(|error| unreadable(&error))
            }
        }
    }

    /// Replaces such a file. One that cannot be read is kept beside it.
    pub(crate) fn keep<T: Serialize + DeserializeOwned + Default>(
        &self,
        name: &str,
        value: &T,
    ) -> io::Result<()> {
        let path = self.0.join(name);
        if self.recall::<T>(name).is_err() {
            back_up(&path)?;
        }
        write_whole(&path, &ron::ser::to_string_pretty(value, default()).map_err(io::Error::other)?)
    }

    /// The saved games, newest first.
    pub fn saves(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.0.join("saves")).into_iter().flatten().flatten();
        let mut saves: Vec<_> = files
            .map(|file| file.path())
            .filter(|path| path.extension().is_some_and(|it| it == "ron"))
            .collect();
        saves.sort_by_cached_key(|path| {
            Reverse((path.metadata().and_then(|it| it.modified()).ok(), path.clone()))
        });
        saves
    }

    /// A place for a new game, under a name that starts with `name` and that no other has had.
    pub fn new_slot(&self, name: &str) -> Result<Slot, SaveError> {
        fs::create_dir_all(self.0.join("saves"))?;
        let mut nth = 0;
        loop {
            nth += 1;
            let save = self.0.join("saves").join(format!("{name}-{nth}.ron"));
            let is_used = || save.exists() || self.replay_of(&save).exists();
            if is_used() {
                continue;
            }
            match self.claim(&save) {
                Err(SaveError::InUse) => {}
                // Another copy may have come and gone since the first look.
                Ok(_) if is_used() => {}
                claimed => return claimed,
            }
        }
    }

    /// Reads a save, and keeps it from other copies of the game.
    pub fn open(&self, save: &Path) -> Result<(Slot, Save), SaveError> {
        save.metadata()?;
        let slot = self.claim(save)?;
        Ok((slot, Save::read(&fs::read(save)?)?))
    }

    fn replay_of(&self, save: &Path) -> PathBuf {
        self.0.join("replays").join(save.file_name().unwrap_or_default())
    }

    /// The system lets go of the lock when the process ends, however it ends.
    fn claim(&self, save: &Path) -> Result<Slot, SaveError> {
        let lock = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(save.with_extension("lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Slot { save: save.to_owned(), replay: self.replay_of(save), _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(SaveError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

impl Slot {
    /// Writes the save and the replay. A game that is over leaves only its replay.
    pub fn store(&self, save: &Save) -> io::Result<()> {
        if save.game.ending.is_none() {
            write_whole(&self.save, &save.written())?;
        }
        write_whole(&self.replay, &save.replay().written())?;
        if save.game.ending.is_some() && self.save.exists() {
            fs::remove_file(&self.save)?;
            fs::remove_file(self.save.with_extension("lock")).ok();
        }
        Ok(())
    }

    /// Keeps a copy of the save as it is now, beside it.
    pub(crate) fn back_up(&self) -> io::Result<()> {
        back_up(&self.save)
    }

    /// Where the replay goes.
    pub fn replay(&self) -> &Path {
        &self.replay
    }
}

fn back_up(path: &Path) -> io::Result<()> {
    let names = (1..).map(|nth| path.with_extension(format!("bak{nth}")));
    names.filter(|name| !name.exists()).take(1).try_for_each(|name| fs::copy(path, name).map(drop))
}

/// Replaces a file whole or not at all, even if the disk fills or the process is killed.
pub(crate) fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
