//! Which packs make up the rules, where they are found, and the order in which they apply.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::Deserialize;

use super::{
    Reader,
    folder::{Folder, MANIFEST, Stamp},
    source,
    tree::{Node, Value},
};
use crate::rules::{BadInput, Fault, words::suggest};

/// The newest layout of a pack's files that this version reads.
const FORMAT: u32 = 1;
const MAX_PACKS: usize = 100;

/// The base rules, and the packs to lay over them. The default is the built-in rules alone.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Packs {
    assets: Option<PathBuf>,
    mods: Option<PathBuf>,
    /// Names or folders, in order.
    pub(crate) chosen: Vec<String>,
}

/// What a `pack.ron` says of its pack. Any other field in it is a section.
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

    fn of(folder: &Folder) -> Result<(Self, Node), Fault> {
        let missing = || {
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

/// One pack, in its place in the order.
#[derive(Debug, Clone)]
pub(super) struct Layer {
    pub folder: Folder,
    /// The places of the packs that it requires, directly or not.
    pub builds_on: Vec<usize>,
}

/// A pack that could be switched on.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Offer {
    /// What [`Packs::with`] takes.
    pub key: String,
    pub manifest: Result<Manifest, Fault>,
    /// Its place in the order, if it applies, whether it was chosen or is required.
    pub place: Option<usize>,
}

impl Packs {
    /// Takes the base rules from `folder`, and the built-in packs from `packs` inside it.
    pub fn assets(self, folder: impl Into<PathBuf>) -> Self {
        Self { assets: Some(folder.into()), ..self }
    }

    /// Also looks for packs by name in `folder`.
    pub fn mods_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { mods: Some(folder.into()), ..self }
    }

    /// Lays a pack on top: one known by name, or else a folder.
    pub fn with(mut self, pack: impl Into<String>) -> Self {
        self.chosen.push(pack.into());
        self
    }

    pub(crate) fn mods(&self) -> Option<&Path> {
        self.mods.as_deref()
    }

    fn base(&self) -> Folder {
        self.assets.clone().map_or_else(Folder::embedded, Folder::Disk)
    }

    /// The packs known by name: the built-in ones, then the user's.
    fn shelf(&self) -> Vec<Folder> {
        let built_in = self.base().children().into_iter().filter(|folder| folder.name() == "packs");
        let shelves = built_in.chain(self.mods.clone().map(Folder::Disk));
        shelves.flat_map(|shelf| shelf.children()).collect()
    }

    fn find(&self, pack: &str) -> Result<Folder, BadInput> {
        let (shelf, path) = (self.shelf(), Path::new(pack));
        let is_manifest =
            path.is_file() && path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(MANIFEST));
        let folder = if is_manifest { path.with_file_name(".") } else { path.to_owned() };
        (shelf.iter().find(|known| known.name() == pack).cloned())
            .or_else(|| folder.is_dir().then(|| Folder::Disk(folder.components().collect())))
            .ok_or_else(|| {
                BadInput::unknown("pack or folder", pack, shelf.iter().map(Folder::name))
            })
    }

    /// The packs chosen, written so that they can be found from any working folder.
    pub(super) fn portable(&self) -> Vec<String> {
        let shelf = self.shelf();
        let whole = |pack: &String| {
            let is_named = shelf.iter().any(|known| known.name() == *pack);
            let path = std::path::absolute(pack).ok().filter(|_| !is_named);
            path.map_or_else(|| pack.clone(), |path| path.to_string_lossy().into_owned())
        };
        self.chosen.iter().map(whole).collect()
    }

    /// Whether every pack asked for can be found.
    pub(crate) fn exist(&self) -> Result<(), BadInput> {
        self.chosen.iter().try_for_each(|pack| self.find(pack).map(drop))
    }

    /// The base, then the packs as chosen, each after those that it requires.
    pub(super) fn layers(&self) -> (Vec<Layer>, Vec<Fault>) {
        let mut order = Order {
            layers: vec![Layer { folder: self.base(), builds_on: Vec::new() }],
            ..Order::default()
        };
        for pack in &self.chosen {
            match self.find(pack) {
                Ok(folder) => order.known.push(folder),
                Err(error) => order.faults.push(Fault::new(error.to_string())),
            }
        }
        let chosen = order.known.clone();
        order.known.extend(self.shelf());
        for folder in &chosen {
            order.place(folder);
        }
        (order.layers, order.faults)
    }

    pub(crate) fn stamp(&self) -> Stamp {
        let mut stamp = Stamp::default();
        self.layers().0.iter().for_each(|layer| stamp.add(&layer.folder));
        stamp
    }

    /// Every pack known by name, and any others that were chosen.
    pub(crate) fn offers(&self) -> Vec<Offer> {
        let mut keys: Vec<String> =
            self.shelf().iter().map(Folder::name).chain(self.chosen.clone()).collect();
        let mut seen = std::collections::BTreeSet::new();
        keys.retain(|key| seen.insert(key.clone()));
        let layers = self.layers().0;
        let offer = |key: String| {
            let folder = self.find(&key).map_err(|error| Fault::new(error.to_string()));
            let place = layers
                .iter()
                .position(|layer| folder.as_ref().is_ok_and(|it| it.is(&layer.folder)));
            Offer { manifest: folder.and_then(|it| Ok(Manifest::of(&it)?.0)), key, place }
        };
        keys.into_iter().map(offer).collect()
    }
}

#[derive(Default)]
struct Order {
    /// What `requires` can name. Never a path, so that no pack can point outside itself.
    known: Vec<Folder>,
    layers: Vec<Layer>,
    under_way: Vec<Folder>,
    faults: Vec<Fault>,
}

impl Order {
    fn place(&mut self, folder: &Folder) -> Option<usize> {
        if let Some(place) = self.layers.iter().position(|layer| layer.folder.is(folder)) {
            return Some(place);
        }
        if self.layers.len() + self.under_way.len() > MAX_PACKS {
            self.faults.push(Fault::new(format!("at most {MAX_PACKS} packs can be on at once")));
            return None;
        }
        let mut builds_on = Vec::new();
        self.under_way.push(folder.clone());
        match Manifest::of(folder) {
            Err(fault) => self.faults.push(fault),
            Ok((manifest, node)) => {
                for name in manifest.requires.iter().take(MAX_PACKS) {
                    let at = &node
                        .field("requires")
                        .and_then(|list| list.search(name))
                        .unwrap_or(&node)
                        .span;
                    match self.required(name) {
                        Ok(place) => builds_on.extend(place.into_iter().flat_map(|place| {
                            self.layers[place].builds_on.iter().copied().chain([place])
                        })),
                        Err(fault) => self.faults.push(fault.at(at)),
                    }
                }
            }
        }
        self.under_way.pop();
        builds_on.sort_unstable();
        builds_on.dedup();
        self.layers.push(Layer { folder: folder.clone(), builds_on });
        Some(self.layers.len() - 1)
    }

    fn required(&mut self, name: &str) -> Result<Option<usize>, Fault> {
        let Some(folder) = self.known.iter().find(|known| known.name() == name).cloned() else {
            let near = suggest(name, self.known.iter().map(Folder::name)).unwrap_or_default();
            let help = format!("put it in the mods folder, or give it with --mod too; {near}");
            return Err(Fault::new(format!(
                "this requires the pack `{name}`, which was not found"
            ))
            .help(help));
        };
        if self.under_way.iter().any(|waiting| waiting.is(&folder)) {
            return Err(Fault::new(format!("the pack `{name}` requires itself, in the end")));
        }
        Ok(self.place(&folder))
    }
}
