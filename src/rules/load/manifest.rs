//! What a `pack.ron` says of its pack.

use std::{cell::RefCell, path::Path, sync::Arc};

use serde::Deserialize;

use super::{
    Reader,
    folder::{Folder, MANIFEST},
    source,
    tree::{Node, Value},
};
use crate::rules::Fault;

/// The newest layout of a pack's files that this version reads.
const FORMAT: u32 = 1;

/// Any other field in a `pack.ron` is a section.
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

    pub(super) fn of(folder: &Folder) -> Result<(Self, Node), Fault> {
        let missing = || {
            if let Some(misnamed) = folder.misnamed_manifest() {
                return misnamed;
            }
            let fault = Fault::new(format!("there is no {}", folder.shown(Path::new(MANIFEST))));
            fault.help(
                "a pack is a folder with one; `scrywell new-mod DIR` writes a start".to_owned(),
            )
        };
        let file = source::read(folder, &folder.manifest().ok_or_else(missing)?, 0)?;
        let root = Node::parse(&Arc::new(file))?;
        let own = root.fields().unwrap_or_default().iter();
        let own = own.filter(|(key, _)| Self::FIELDS.contains(&key.span.text())).cloned();
        let node = Node { span: root.span.clone(), value: Value::Struct(None, own.collect()) };
        let manifest: Self = Reader { node: &node, mentions: &RefCell::default() }.read()?;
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
