//! Reads a pack's manifest from its `pack.ron`.

use std::{cell::RefCell, path::Path, sync::Arc};

use serde::Deserialize;

use super::{
    deserializer::NodeDeserializer,
    folder::PackFolder,
    source_files::read_source,
    strays::MANIFEST,
    tree::{RonNode, RonValue},
};
use crate::rules::fault::Fault;

/// The newest pack format that this version of the game reads.
const FORMAT: u32 = 1;

/// A pack's name, description, required packs and format, from its `pack.ron`.
/// Any other field in that file is a section of rules.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Manifest {
    pub name: Option<String>,
    pub about: String,
    pub requires: Vec<String>,
    format: u32,
}

impl Manifest {
    pub(super) const FIELDS: [&str; 4] = ["name", "about", "requires", "format"];

    pub(super) fn of(folder: &PackFolder) -> Result<(Self, RonNode), Fault> {
        let missing = || {
            if let Some(misnamed) = folder.misnamed_manifest() {
                return misnamed;
            }
            let fault = Fault::new(format!("there is no {}", folder.shown(Path::new(MANIFEST))));
            fault.help(
                "a pack is a folder with one; `scrywell new-mod DIR` writes a start".to_owned(),
            )
        };
        let file = read_source(folder, &folder.manifest().ok_or_else(missing)?, 0)?;
        let root = RonNode::parse(&Arc::new(file))?;
        let own = root.fields().unwrap_or_default().iter();
        let own = own.filter(|(key, _)| Self::FIELDS.contains(&key.span.text())).cloned();
        let node =
            RonNode { span: root.span.clone(), value: RonValue::Struct(None, own.collect()) };
        let manifest: Self =
            NodeDeserializer { node: &node, mentions: &RefCell::default() }.read()?;
        if manifest.format > FORMAT {
            let message = format!(
                "this pack is in format {}, and this Scrywell reads up to {FORMAT}",
                manifest.format
            );
            let fault = Fault::new(message).help("it needs a newer Scrywell".to_owned());
            return Err(fault.at(&node.field("format").unwrap_or(&node).span));
        }
        Ok((manifest, node))
    }
}
