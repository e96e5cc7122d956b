//! Which packs make up the rules, where they are found, and the order in which they apply.

use std::path::{Path, PathBuf};

use super::{folder::PackFolder, manifest::Manifest, strays::MANIFEST};
use crate::{
    platform,
    rules::{
        fault::Fault,
        origin::{FileStamps, PackLocation, PackOrigin},
        text::{BadInput, suggest},
    },
};

const MAX_PACKS: usize = 100;

/// Which rules to load: the base rules, and the packs (mods) on top. The default is the built-in rules alone.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Packs {
    assets: Option<PathBuf>,
    mods: Option<PathBuf>,
    /// The packs asked for, each by name or by folder path, in load order.
    pub(crate) chosen: Vec<String>,
    /// The folders that a save's or a replay's packs were in when it was made.
    last_seen: Vec<PathBuf>,
}

/// One pack, or the base rules, as an entry in the load order.
#[derive(Debug, Clone)]
pub(super) struct PackLayer {
    pub folder: PackFolder,
    /// The load-order indices of the packs that this one requires, directly or not.
    pub builds_on: Vec<usize>,
}

/// A pack that the Mods menu lists, whether it is switched on or not.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct AvailablePack {
    /// The pack's name or folder path, as [`Packs::with`] takes it.
    pub key: String,
    pub manifest: Result<Manifest, Fault>,
    pub origin: Option<PackOrigin>,
    /// The pack's index in the load order, if it was chosen or another pack requires it.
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

    /// Lays a pack on top: the folder or zip at that path, or else the pack of that name in the mods
    /// folder, or else the built-in one.
    pub fn with(mut self, pack: impl Into<String>) -> Self {
        self.chosen.push(pack.into());
        self
    }

    pub(crate) fn mods(&self) -> Option<&Path> {
        self.mods.as_deref()
    }

    fn base(&self) -> PackFolder {
        self.assets.clone().map_or_else(PackFolder::embedded, PackFolder::Disk)
    }

    pub(crate) fn last_seen_in(self, last_seen: Vec<PathBuf>) -> Self {
        Self { last_seen, ..self }
    }

    /// The packs that can be found by name, in search order: those in the mods folder, then the built-in ones.
    fn named_packs(&self) -> Vec<(PackLocation, PackFolder)> {
        let built_in = self.base().folder_called("packs").into_iter();
        let mods =
            self.mods.iter().map(|it| (PackLocation::ModsFolder, PackFolder::Disk(it.clone())));
        let places = mods.chain(built_in.map(|folder| (PackLocation::BuiltIn, folder)));
        places
            .flat_map(|(source, folder)| folder.children().into_iter().map(move |it| (source, it)))
            .collect()
    }

    fn find(&self, pack: &str) -> Result<PackFolder, BadInput> {
        let (named_packs, path) = (self.named_packs(), Path::new(pack));
        let is_manifest = platform::is_file(path)
            && path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(MANIFEST));
        let path = if is_manifest { path.with_file_name(".") } else { path.to_owned() };
        let at_path = PackFolder::at(&path);
        let named = named_packs.iter().map(|(_, it)| it).find(|it| it.name() == pack).cloned();
        // The mods folder may hold it under another name: that of its zip, or of a folder round it.
        let is_a_name = Path::new(pack).file_name().is_some_and(|it| it == pack);
        let named =
            named.or_else(|| PackFolder::at(&self.mods.as_ref().filter(|_| is_a_name)?.join(pack)));
        // Prefer the named pack to a folder of that name with no rules in it, such as NetHack's own source.
        let at_path = at_path.filter(|it| named.is_none() || it.holds_rules());
        at_path.or(named).ok_or_else(|| {
            BadInput::unknown("pack or folder", pack, named_packs.iter().map(|(_, it)| it.name()))
        })
    }

    /// Whether a pack of this name is found from any working folder.
    pub(crate) fn knows_by_name(&self, name: &str) -> bool {
        self.named_packs().iter().any(|(_, it)| it.name() == name)
    }

    /// The name of the pack that a save records, whether by name or, in format 1, by path.
    pub(crate) fn name_in(recorded: &str) -> &str {
        let is_a_name =
            |part: &&str| !["", "."].contains(part) && !part.eq_ignore_ascii_case(MANIFEST);
        let name = recorded.rsplit(['/', '\\']).find(is_a_name).unwrap_or(recorded);
        name.strip_suffix(".zip").unwrap_or(name)
    }

    /// Whether each pack chosen has the name of one of those `recorded`.
    pub(crate) fn are_among(&self, recorded: &[String]) -> bool {
        let is_recorded =
            |folder: PackFolder| recorded.iter().any(|it| Self::name_in(it) == folder.name());
        self.chosen.iter().all(|pack| self.find(pack).is_ok_and(is_recorded))
    }

    /// A copy that chooses the packs `recorded` in a save or a replay. The error is the name of a missing pack.
    /// Each is looked for among those chosen, then in the folder where it was last seen, then by name.
    pub(crate) fn recorded(&self, recorded: &[String]) -> Result<Self, String> {
        let seen = self.last_seen.iter().map(|it| it.to_string_lossy().into_owned());
        let mut candidates: Vec<_> = self.chosen.iter().cloned().chain(seen).collect();
        let find = |entry: &String| {
            let name = Self::name_in(entry);
            let is_it =
                |pack: &str| self.find(pack).is_ok_and(|it| it.name() == name && it.holds_rules());
            let known = candidates.iter().position(|it| is_it(it)).map(|at| candidates.remove(at));
            let stored = || {
                [entry, name].into_iter().find(|it| self.find(it).is_ok_and(|it| it.holds_rules()))
            };
            known.or_else(|| stored().map(str::to_owned)).ok_or_else(|| name.to_owned())
        };
        let chosen = recorded.iter().map(find).collect::<Result<_, _>>()?;
        Ok(Self { chosen, last_seen: Vec::new(), ..self.clone() })
    }

    fn origin_of(
        &self,
        folder: &PackFolder,
        named_packs: &[(PackLocation, PackFolder)],
    ) -> PackOrigin {
        let name = folder.name();
        let source = named_packs
            .iter()
            .find(|(_, it)| it.is(folder))
            .map_or(PackLocation::Folder, |(source, _)| *source);
        let namesakes = named_packs.iter().filter(|(_, it)| it.name() == name && !it.is(folder));
        let hides = namesakes.map(|(source, _)| *source).collect();
        let chosen =
            self.chosen.iter().position(|pack| self.find(pack).is_ok_and(|it| it.is(folder)));
        PackOrigin { name, source, folder: folder.path().map(Path::to_owned), hides, chosen }
    }

    /// Where the base rules come from, and then each pack in order.
    pub(crate) fn origins(&self) -> Vec<PackOrigin> {
        self.origins_of(&self.layers().0)
    }

    pub(super) fn origins_of(&self, layers: &[PackLayer]) -> Vec<PackOrigin> {
        let source =
            if self.assets.is_some() { PackLocation::Folder } else { PackLocation::BuiltIn };
        let base = PackOrigin {
            name: "base".to_owned(),
            source,
            folder: self.assets.clone(),
            hides: Vec::new(),
            chosen: None,
        };
        let named_packs = self.named_packs();
        [base]
            .into_iter()
            .chain(layers[1..].iter().map(|it| self.origin_of(&it.folder, &named_packs)))
            .collect()
    }

    /// Whether every pack asked for can be found.
    pub(crate) fn exist(&self) -> Result<(), BadInput> {
        self.chosen.iter().try_for_each(|pack| self.find(pack).map(drop))
    }

    /// The load order: the base rules, then the chosen packs, each after those that it requires.
    pub(super) fn layers(&self) -> (Vec<PackLayer>, Vec<Fault>) {
        let mut order = PackOrder {
            layers: vec![PackLayer { folder: self.base(), builds_on: Vec::new() }],
            ..PackOrder::default()
        };
        for pack in &self.chosen {
            match self.find(pack) {
                Ok(folder) => order.known.push(folder),
                Err(error) => order.faults.push(Fault::new(error.to_string())),
            }
        }
        let chosen = order.known.clone();
        order.known.extend(self.named_packs().into_iter().map(|(_, folder)| folder));
        for folder in &chosen {
            order.place(folder);
        }
        (order.layers, order.faults)
    }

    pub(crate) fn stamp(&self) -> FileStamps {
        FileStamps::of(&self.layers().0)
    }

    /// Every pack known by name, and any others that were chosen.
    pub(crate) fn offers(&self) -> Vec<AvailablePack> {
        let named_packs = self.named_packs();
        let built_in_first = [PackLocation::BuiltIn, PackLocation::ModsFolder]
            .map(|source| named_packs.iter().filter(move |it| it.0 == source));
        let names = built_in_first.into_iter().flatten().map(|(_, folder)| folder.name());
        let mut keys: Vec<String> = names.chain(self.chosen.clone()).collect();
        let mut seen = std::collections::BTreeSet::new();
        keys.retain(|key| seen.insert(key.clone()));
        let layers = self.layers().0;
        let offer = |key: String| {
            let folder = self.find(&key).map_err(|error| Fault::new(error.to_string()));
            let place = layers
                .iter()
                .position(|layer| folder.as_ref().is_ok_and(|it| it.is(&layer.folder)));
            let origin = folder.as_ref().ok().map(|it| self.origin_of(it, &named_packs));
            AvailablePack {
                origin,
                manifest: folder.and_then(|it| Ok(Manifest::of(&it)?.0)),
                key,
                place,
            }
        };
        keys.into_iter().map(offer).collect()
    }
}

/// Works out the load order, putting each pack after those that it requires.
#[derive(Default)]
struct PackOrder {
    /// The packs that a manifest's `requires` can name. It takes no paths, so that no pack can point outside itself.
    known: Vec<PackFolder>,
    layers: Vec<PackLayer>,
    /// The packs whose requirements are still being placed. Meeting one again means a cycle.
    under_way: Vec<PackFolder>,
    faults: Vec<Fault>,
}

impl PackOrder {
    fn place(&mut self, folder: &PackFolder) -> Option<usize> {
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
                for name in &manifest.requires {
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
        self.layers.push(PackLayer { folder: folder.clone(), builds_on });
        Some(self.layers.len() - 1)
    }

    fn required(&mut self, name: &str) -> Result<Option<usize>, Fault> {
        let Some(folder) = self.known.iter().find(|known| known.name() == name).cloned() else {
            let near = suggest(name, self.known.iter().map(PackFolder::name)).unwrap_or_default();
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

impl FileStamps {
    pub(super) fn of(layers: &[PackLayer]) -> Self {
        let mut stamp = Self::default();
        layers.iter().for_each(|layer| stamp.add(&layer.folder));
        stamp
    }
}
