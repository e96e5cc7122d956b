//! Files on a disk.

use std::{
    env,
    fs::{self, File},
    io::{self, BufReader},
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

pub(crate) use super::writing::write_whole;
use crate::platform::file_info::{FileInfo, FolderEntry};

/// A file that is open for reading.
pub(crate) type Reader = BufReader<File>;

/// The player's data folder: `SCRYWELL_HOME`, or else the system's own place for such files.
pub(crate) fn home() -> Option<PathBuf> {
    let given = env::var_os("SCRYWELL_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    given.or_else(|| Some(dirs::data_dir()?.join("scrywell")))
}

pub(crate) fn info(path: &Path) -> io::Result<FileInfo> {
    path.metadata().map(|it| FileInfo {
        is_file: it.is_file(),
        is_folder: it.is_dir(),
        length: it.len(),
        modified: it.modified().ok(),
        created: it.created().ok(),
    })
}

pub(crate) fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(path)
}

pub(crate) fn remove_file(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub(crate) fn open(path: &Path) -> io::Result<Reader> {
    File::open(path).map(BufReader::new)
}

/// The paths of what is directly inside a folder. One that cannot be read counts as empty.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// All that is inside a folder at any depth, by name. A folder that is not `wanted` is not entered.
pub(crate) fn walk(
    root: &Path,
    wanted: impl Fn(&FolderEntry) -> bool,
) -> impl Iterator<Item = io::Result<FolderEntry>> {
    let ours = |it: &DirEntry| FolderEntry {
        path: it.path().to_owned(),
        is_folder: it.file_type().is_dir(),
        is_link: it.path_is_symlink(),
    };
    let all = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
    all.filter_entry(move |it| wanted(&ours(it))).map(move |it| Ok(ours(&it?)))
}
