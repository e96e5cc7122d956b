//! Writes and backups, with errors that name the file.

use std::path::Path;

use crate::{
    game::save::WriteError,
    platform::{self, Overwrite, files},
};

/// Writes a file whole or not at all.
pub(crate) fn write_whole(
    path: &Path,
    contents: impl AsRef<[u8]>,
    overwrite: Overwrite,
) -> Result<(), WriteError> {
    files::write_whole(path, contents.as_ref(), overwrite).map_err(WriteError::of(path))
}

/// Keeps a copy of a file beside it, unless there is one with the same contents already.
pub(super) fn back_up(path: &Path) -> Result<(), WriteError> {
    let contents = files::read(path).map_err(WriteError::of(path))?;
    let names = (1..).map(|nth| path.with_extension(format!("bak{nth}")));
    for name in names {
        if !platform::exists(&name) && !name.is_symlink() {
            return write_whole(&name, contents, Overwrite::No);
        }
        if files::read(&name).is_ok_and(|kept| kept == contents) {
            break;
        }
    }
    Ok(())
}
