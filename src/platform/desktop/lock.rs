//! Keeps two copies of the game from one save, with a lock file beside it.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use super::writing::create_parent_folder;

/// A claim on a save. The operating system releases it when the process ends, however it ends.
#[derive(Debug)]
pub(crate) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// `None` if another copy of the game has the save.
    pub(crate) fn take(save: &Path) -> io::Result<Option<Self>> {
        create_parent_folder(save)?;
        let path = save.with_extension("lock");
        let file = File::options().create(true).append(true).read(true).open(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { path, _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// Whether no other copy has written the save meanwhile. Here, none can.
    pub(crate) fn is_untouched(&self) -> bool {
        true
    }

    /// Leaves nothing behind, once there is no save to guard.
    pub(crate) fn tidy_up(&self) {
        fs::remove_file(&self.path).ok();
    }
}
