//! Checksums of the art and of the sounds, so that a reload that changes neither need not make them again.

use std::collections::BTreeSet;

use super::{folder::PackFolder, tree::RonNode};
use crate::rules::rule_set::MediaChecksums;

impl MediaChecksums {
    /// Takes in one rules file of the pack in `folder`, and the pictures and sounds that it names.
    pub(super) fn add_file(&mut self, root: &RonNode, folder: &PackFolder) {
        for (name, section) in root.fields().unwrap_or_default() {
            let (sum, file_field) = match name.span.text() {
                "sprites" | "colors" => (&mut self.art, "image"),
                "sounds" => (&mut self.sounds, "file"),
                _ => continue,
            };
            let mut hasher = crc32fast::Hasher::new_with_initial(*sum);
            hasher.update(&(section.span.file.layer as u32).to_le_bytes());
            hasher.update(section.span.text().as_bytes());
            // Most sections name no file, and are large.
            let nodes = section.span.text().contains(file_field).then(|| section.descendants());
            let named = nodes.into_iter().flatten().filter_map(|it| it.field(file_field)?.text());
            for name in named.collect::<BTreeSet<_>>() {
                hasher.update(&folder.read(name.replace('\\', "/").as_ref()).unwrap_or_default());
            }
            *sum = hasher.finalize();
        }
    }
}
