//! From bytes, however an editor saved them, to a tree.

use std::{
    num::NonZero,
    path::Path,
    sync::{Arc, Mutex},
    thread,
};

use bevy::platform::collections::HashMap;

use super::{folder::Folder, tree::Node};
use crate::rules::fault::{Fault, SourceFile, Span};

/// A few large files are most of the work, so more would not help.
const MAX_THREADS: usize = 4;

/// Remembers each file's tree, so that a reload parses only what was edited.
#[derive(Default)]
pub(crate) struct Trees(HashMap<String, (Arc<SourceFile>, Result<Node, Fault>)>);

impl Trees {
    /// Parses what has changed, on every core, and gives each file's tree or fault in order.
    pub(super) fn parse(&mut self, files: &[Arc<SourceFile>]) -> Vec<&Result<Node, Fault>> {
        let stale = files
            .iter()
            .filter(|file| self.0.get(&file.path).is_none_or(|(parsed, _)| parsed != *file));
        let stale = Mutex::new(stale.collect::<Vec<_>>());
        let work = || {
            let waiting = std::iter::from_fn(|| stale.lock().ok()?.pop());
            waiting
                .map(|file| (file.path.clone(), (file.clone(), Node::parse(file))))
                .collect::<Vec<_>>()
        };
        thread::scope(|scope| {
            let cores = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS);
            let helpers: Vec<_> = (1..cores).map(|_| scope.spawn(work)).collect();
            self.0.extend(work());
            for helper in helpers {
                self.0
                    .extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
        });
        files.iter().map(|file| &self.0[&file.path].1).collect()
    }
}

/// Reads UTF-8, or UTF-16 as Notepad writes it. Also tells whether every byte made sense.
pub(crate) fn decode(bytes: &[u8]) -> (String, bool) {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        (String::from_utf16_lossy(&units), String::from_utf16(&units).is_ok())
    };

    let (text, is_sound) = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => (String::from_utf8_lossy(bytes).into_owned(), str::from_utf8(bytes).is_ok()),
    };
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    // `ron` refuses a last line that is a comment, unless the line is ended.
    (if text.ends_with('\n') { text } else { text + "\n" }, is_sound)
}

/// `layer` is the pack's place in the order.
pub(super) fn read(folder: &Folder, file: &Path, layer: usize) -> Result<SourceFile, Fault> {
    let (text, is_sound) = decode(&folder.read(file)?);
    let file = SourceFile { path: folder.shown(file), text, layer };
    let Some(start) = file.text.find(char::REPLACEMENT_CHARACTER).filter(|_| !is_sound) else {
        return Ok(file);
    };
    let span =
        Span { file: Arc::new(file), range: start..start + char::REPLACEMENT_CHARACTER.len_utf8() };
    let fault = Fault::new("this character is not UTF-8; the file may be in Windows-1252");
    Err(fault.help("save the file as UTF-8".to_owned()).at(&span))
}
