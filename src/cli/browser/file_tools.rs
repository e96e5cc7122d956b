//! What the page's editor and its list of files need the game to read for them.

use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

use super::requests::stored_packs;
use crate::{
    cli::play::verdict_on,
    rules::{
        Fault,
        load::{embedded_files, zipped::ZippedPack},
        text::{decode, shown},
    },
};

/// The most that a zip may unpack to. One can hold a thousand times its own size.
const MAX_UNZIPPED_BYTES: usize = 64 << 20;

/// A file of a pack, or of the base rules.
#[wasm_bindgen(getter_with_clone)]
pub struct PackFile {
    /// From the pack's own folder.
    pub path: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl PackFile {
    fn new(path: &Path, bytes: Vec<u8>) -> Self {
        Self { path: path.to_string_lossy().into_owned(), bytes }
    }
}

/// The base rules and the built-in packs.
#[wasm_bindgen(js_name = builtInFiles)]
pub fn built_in_files() -> Vec<PackFile> {
    embedded_files().into_iter().map(|(path, bytes)| PackFile::new(path, bytes.to_vec())).collect()
}

/// The text of a rules file, as the game reads it.
#[wasm_bindgen(js_name = textOf)]
pub fn text_of(bytes: &[u8]) -> String {
    decode(bytes).0
}

/// Every file of the pack in the zip at `path`.
#[wasm_bindgen]
pub fn unzip(path: &str) -> Result<Vec<PackFile>, JsError> {
    let (zip, mut total) = (ZippedPack::at(path.into()), 0);
    let failed = |fault: Fault| JsError::new(fault.message());
    let read = |file: &PathBuf| {
        let bytes = zip.read(file, &shown(&zip.path.join(file))).map_err(failed)?;
        total += bytes.len();
        let too_large =
            || JsError::new(&format!("{path} holds more than {} MiB", MAX_UNZIPPED_BYTES >> 20));
        (total <= MAX_UNZIPPED_BYTES).then(|| PackFile::new(file, bytes)).ok_or_else(too_large)
    };
    zip.files().map_err(failed)?.map(read).collect()
}

/// What `scrywell replay --verify` says of the replay at `path`.
#[wasm_bindgen]
pub fn verify(path: &str, is_base_edited: bool) -> Result<String, JsError> {
    Ok(verdict_on(&stored_packs(is_base_edited), Path::new(path))?)
}
