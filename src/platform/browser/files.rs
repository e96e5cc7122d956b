//! Files in the page's storage, laid out as in a desktop's data folder. A folder exists while it holds a file.

use std::{
    io::{self, Cursor, ErrorKind},
    path::{Component, Path, PathBuf},
    time::Duration,
};

use wasm_bindgen::prelude::*;
use web_time::UNIX_EPOCH;

use crate::platform::file_info::{FileInfo, FolderEntry, Overwrite};

#[wasm_bindgen(raw_module = "#game-imports")]
extern "C" {
    #[wasm_bindgen(js_namespace = files, js_name = read, catch)]
    fn read_stored(path: &str) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(js_namespace = files, js_name = write, catch)]
    fn write_stored(path: &str, contents: Vec<u8>) -> Result<(), JsValue>;
    #[wasm_bindgen(js_namespace = files, js_name = remove)]
    fn remove_stored(path: &str);
    /// The file's length, and when it was written in milliseconds since 1970.
    #[wasm_bindgen(js_namespace = files)]
    fn stamp(path: &str) -> Option<Vec<f64>>;
    #[wasm_bindgen(js_namespace = files, js_name = namesIn)]
    fn names_in(folder: &str) -> Vec<String>;
    #[wasm_bindgen(js_name = messageOf)]
    fn message_of(error: JsValue) -> String;
}

/// A file that is open for reading.
pub(crate) type Reader = Cursor<Vec<u8>>;

/// A path as the page knows it, such as `saves/descent-5-1.ron`.
pub(super) fn key_of(path: &Path) -> String {
    let parts = path.components().filter(|it| *it != Component::CurDir);
    parts.collect::<PathBuf>().to_string_lossy().into_owned()
}

fn failure(thrown: JsValue) -> io::Error {
    io::Error::other(message_of(thrown))
}

fn missing() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "there is no such file")
}

pub(crate) fn home() -> Option<PathBuf> {
    Some(PathBuf::new())
}

pub(crate) fn info(path: &Path) -> io::Result<FileInfo> {
    match stamp(&key_of(path)).as_deref() {
        Some(&[length, written]) => Ok(FileInfo {
            is_file: true,
            length: length as u64,
            modified: UNIX_EPOCH.checked_add(Duration::from_millis(written as u64)),
            ..FileInfo::default()
        }),
        _ if entries(path).next().is_none() => Err(missing()),
        _ => Ok(FileInfo { is_folder: true, ..FileInfo::default() }),
    }
}

pub(crate) fn canonicalize(path: &Path) -> io::Result<PathBuf> {
    info(path).map(|_| key_of(path).into())
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_stored(&key_of(path)).map_err(failure)?.ok_or_else(missing)
}

pub(crate) fn open(path: &Path) -> io::Result<Reader> {
    read(path).map(Cursor::new)
}

pub(crate) fn write_whole(path: &Path, contents: &[u8], overwrite: Overwrite) -> io::Result<()> {
    if overwrite == Overwrite::No && info(path).is_ok() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    write_stored(&key_of(path), contents.to_vec()).map_err(failure)
}

pub(crate) fn remove_file(path: &Path) -> io::Result<()> {
    info(path).map(|_| remove_stored(&key_of(path)))
}

/// The paths of what is directly inside a folder, by name.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let folder = folder.to_owned();
    names_in(&key_of(&folder)).into_iter().map(move |name| folder.join(name))
}

/// All that is inside a folder at any depth. A folder that is not `wanted` is not entered.
pub(crate) fn walk(
    root: &Path,
    wanted: impl Fn(&FolderEntry) -> bool,
) -> impl Iterator<Item = io::Result<FolderEntry>> {
    let (mut pending, mut found) = (vec![root.to_owned()], Vec::new());
    while let Some(folder) = pending.pop() {
        for path in entries(&folder) {
            let is_folder = stamp(&key_of(&path)).is_none();
            let entry = FolderEntry { path, is_folder, is_link: false };
            if wanted(&entry) {
                pending.extend(is_folder.then(|| entry.path.clone()));
                found.push(Ok(entry));
            }
        }
    }
    found.into_iter()
}
