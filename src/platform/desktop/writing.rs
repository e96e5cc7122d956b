//! Writes a file on a disk atomically.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
    time::Duration,
};

use crate::platform::file_info::Overwrite;

/// Makes the folder that `file` goes in.
pub(super) fn create_parent_folder(file: &Path) -> io::Result<&Path> {
    let folder = file.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).map(|()| folder).map_err(|error| {
        let obstacle = folder.ancestors().find(|it| it.symlink_metadata().is_ok() && !it.is_dir());
        obstacle.map_or(error, |it| io::Error::other(format!("{} is not a folder", it.display())))
    })
}

/// Writes a file whole or not at all, even if the disk fills or the process is killed.
/// A link stays a link, and its target is written. A hard link or a dangling link is written in place, not atomically.
pub(crate) fn write_whole(path: &Path, contents: &[u8], overwrite: Overwrite) -> io::Result<()> {
    let old = path.metadata().ok();
    if overwrite == Overwrite::Yes
        && (old.is_none() && path.is_symlink() || old.as_ref().is_some_and(has_other_names))
    {
        return fs::write(path, contents);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let target = if old.is_some() { path.canonicalize()? } else { path.to_owned() };
    // Created as any file is, so that it gets the usual permissions.
    let mut draft = tempfile::Builder::new()
        .make_in(create_parent_folder(&target)?, |it| fs::File::create_new(it))?;
    draft.write_all(contents)?;
    old.map(|old| draft.as_file().set_permissions(old.permissions())).transpose()?;
    draft.as_file().sync_all()?;
    let draft = draft.into_temp_path();
    match overwrite {
        // On Windows, `persist` fails while anything has the old file open, and `rename` does not.
        Overwrite::Yes => retry_while_in_use(|| fs::rename(&draft, &target)),
        Overwrite::No => draft.persist_noclobber(&target).map_err(|failure| failure.error),
    }
}

/// Tries again for a moment while a file is held, as by Windows' virus scanner or its indexer.
pub(crate) fn retry_while_in_use(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    /// Windows' `ERROR_SHARING_VIOLATION`, which has no `ErrorKind`.
    const IS_SHARED: i32 = 32;
    for pause in [10, 30, 90, 270] {
        match attempt() {
            Err(error)
                if error.kind() == ErrorKind::PermissionDenied
                    || cfg!(windows) && error.raw_os_error() == Some(IS_SHARED) =>
            {
                std::thread::sleep(Duration::from_millis(pause))
            }
            done => return done,
        }
    }
    attempt()
}

/// Whether the file is hard-linked, so that renaming over it would separate it from its other names.
fn has_other_names(file: &fs::Metadata) -> bool {
    cfg_select! {
        unix => std::os::unix::fs::MetadataExt::nlink(file) > 1 && file.is_file(),
        _ => { let _ = file; false }
    }
}
