//! Which of a pack's files are read. One that seems meant to be and would not, such as `items.ron.txt`, is reported.

use std::path::Path;

use crate::{
    platform::{self, FolderEntry},
    rules::{fault::Fault, text::shown},
};

pub(crate) const MANIFEST: &str = "pack.ron";
pub(super) const MAX_FILE_BYTES: u64 = 4 << 20;
pub(super) const MAX_FILES: usize = 10_000;

/// Extensions that editors add when they save a document. After `.ron`, one of these is an error.
const DOCUMENT_EXTENSIONS: [&str; 9] =
    ["", "txt", "text", "rtf", "doc", "docx", "odt", "html", "json"];
/// Starts of extensions that mark a backup or a file switched off on purpose. These are not reported.
const BACKUP_EXTENSIONS: [&str; 8] = ["bak", "tmp", "sw", "orig", "old", "off", "disabled", "save"];

/// Whether the name is like that of an editor's lock or swap file, or is the folder that macOS adds to a zip.
pub(super) fn is_scratch(path: &Path) -> bool {
    path.file_name().is_some_and(|name| {
        name.to_string_lossy().starts_with(['.', '#', '~']) || name == "__MACOSX"
    })
}

pub(super) fn too_large(name: &str) -> Fault {
    Fault::new(format!("{name} is not a file of at most {} MiB", MAX_FILE_BYTES >> 20))
}

pub(crate) fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

/// A fault if `entry` is a broken link, a link to a folder, a `.ron` that is no plain file, or a misnamed file.
pub(super) fn stray(entry: &FolderEntry) -> Option<Fault> {
    let (path, name) = (&entry.path, shown(&entry.path));
    let (complaint, help) = match () {
        () if entry.is_folder => return None,
        () if entry.is_link && !platform::exists(path) => {
            ("is a link to nothing", "fix it, or take it out of the pack")
        }
        () if entry.is_link && platform::is_folder(path) => {
            ("is a link to a folder, which is not followed", "put the folder itself in the pack")
        }
        () if !platform::is_file(path) && ends_in(path, "ron") => {
            ("is not a plain file", "take it out of the pack")
        }
        () => return misnamed(path),
    };
    Some(Fault::new(format!("{name} {complaint}")).help(help.to_owned()))
}

/// A fault if the file's name goes on after `.ron`, unless it marks a backup. An unfamiliar ending is a warning.
pub(super) fn misnamed(path: &Path) -> Option<Fault> {
    let name = path.file_name()?.to_string_lossy();
    let end = name.to_ascii_lowercase().rfind(".ron")? + ".ron".len();
    let added = name[end..].to_lowercase();
    if !added.starts_with(['.', ' ']) {
        return None;
    }
    let added = added.trim_matches(['.', ' ']);
    let fault =
        Fault::new(format!("{} is not read, since its name does not end in `.ron`", shown(path)))
            .help(format!(
                "rename it to `{}`; or, to keep it unread, end its name in `.off`",
                shown(Path::new(&name[..end]))
            ));
    match () {
        () if DOCUMENT_EXTENSIONS.contains(&added) => Some(fault),
        () if added
            .split('.')
            .any(|part| BACKUP_EXTENSIONS.iter().any(|it| part.starts_with(it)))
            || added.ends_with('~') =>
        {
            None
        }
        () => Some(fault.into_warning()),
    }
}
