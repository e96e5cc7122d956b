//! All that differs between a desktop and a browser. `desktop` and `browser` have the same items, and one is compiled.

#[cfg(target_family = "wasm")]
#[path = "browser/mod.rs"]
mod current;
#[cfg(not(target_family = "wasm"))]
#[path = "desktop/mod.rs"]
mod current;
mod file_info;

pub(crate) use current::*;
pub(crate) use file_info::{FileInfo, FolderEntry, Overwrite};

use std::path::Path;

/// Whether anything is at `path`. A link counts as what it leads to, as in the next two.
pub(crate) fn exists(path: &Path) -> bool {
    files::info(path).is_ok()
}

pub(crate) fn is_file(path: &Path) -> bool {
    files::info(path).is_ok_and(|it| it.is_file)
}

pub(crate) fn is_folder(path: &Path) -> bool {
    files::info(path).is_ok_and(|it| it.is_folder)
}
