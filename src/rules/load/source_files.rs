//! Decodes rules files from their bytes, however an editor saved them, and parses them through a cache.

use std::{path::Path, sync::Arc};

use bevy::{
    platform::collections::HashMap,
    tasks::{TaskPoolBuilder, available_parallelism},
};

use super::{folder::PackFolder, tree::RonNode};
use crate::rules::{
    fault::{Fault, SourceFile, Span},
    text::decode,
};

/// A few large files are most of the parsing, so more threads would not help.
const MAX_THREADS: usize = 4;

/// Each file's parsed tree by path, so that a reload parses only the files that were edited.
#[derive(Default)]
pub(crate) struct ParseCache(HashMap<String, (Arc<SourceFile>, Result<RonNode, Fault>)>);

impl ParseCache {
    /// Parses the changed files in parallel, and returns every file's tree or fault in order.
    pub(super) fn parse(&mut self, files: &[Arc<SourceFile>]) -> Vec<&Result<RonNode, Fault>> {
        let stale = files
            .iter()
            .filter(|file| self.0.get(&file.path).is_none_or(|(parsed, _)| parsed != *file));
        let threads = available_parallelism().min(MAX_THREADS);
        // A pool of its own, since the rules load before Bevy has set its pools up.
        let pool = TaskPoolBuilder::new().num_threads(threads).build();
        // This thread only waits. Trees that lay among what it keeps could not go back to the system once freed.
        let parsed = pool.scope_with_executor(false, None, |scope| {
            for file in stale {
                scope.spawn(
                    async move { (file.path.clone(), (file.clone(), RonNode::parse(file))) },
                );
            }
        });
        self.0.extend(parsed);
        files.iter().map(|file| &self.0[&file.path].1).collect()
    }
}

/// Reads and decodes one file. `layer` is its pack's index in the load order.
pub(super) fn read_source(
    folder: &PackFolder,
    file: &Path,
    layer: usize,
) -> Result<SourceFile, Fault> {
    let (text, is_sound) = decode(&folder.read(file)?);
    let file = SourceFile::new(folder.shown(file), text, layer);
    let is_garbled = |letter| !is_sound && matches!(letter, char::REPLACEMENT_CHARACTER | '\0');
    let Some((start, letter)) = file.text.match_indices(is_garbled).next() else { return Ok(file) };
    let range = start..start + letter.len();
    let fault = Fault::new(
        "this character is not UTF-8; the file may be in Windows-1252, or in UTF-16 with no byte-order mark",
    );
    Err(fault.help("save the file as UTF-8".to_owned()).at(&Span { file: Arc::new(file), range }))
}
