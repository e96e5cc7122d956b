//! Runs the stages of loading, and gathers their faults.

use std::{cell::RefCell, sync::Arc};

use super::{
    clashes::clashes,
    deserializer::{IdMention, NodeDeserializer},
    entries::RawDefinitions,
    folder::{FolderListing, PackFolder},
    lint::lint,
    manifest::Manifest,
    older_base::complete_the_base,
    packs::{PackLayer, Packs},
    pictures::paint_all,
    rows::source_lines,
    sound_files::decode_all,
    source_files::{ParseCache, read_source},
    strays::ends_in,
    tree::RonNode,
    unread::LoadGaps,
    validate::validate,
};
use crate::rules::{
    defs::{DemoDef, Expr, Hook, LabelDef, SpriteDef, Verb, VerbDef, engine_ids},
    fault::{Fault, Faults},
    id::{Id, Kind, Registry},
    origin::FileStamps,
    rule_set::Rules,
    text::Named,
};

const MAX_BYTES_IN_ALL: usize = 16 << 20;

/// What a load does about the sprites, which are most of its work.
#[derive(Clone, Copy)]
pub(super) enum Art<'a> {
    Paint,
    /// Takes these, if they were made from what has this checksum.
    Reuse(u32, &'a Registry<SpriteDef>),
    Skip,
}

impl Rules {
    /// Loads, merges and validates the base rules and `packs`. Any fault fails the whole load.
    pub fn load(packs: &Packs) -> Result<Self, Faults> {
        Self::reload(packs, &mut ParseCache::default(), Art::Paint)
    }

    /// For a command that draws nothing. The sprites are left out, unless there are packs whose art may be at fault.
    pub(crate) fn load_without_art(packs: &Packs) -> Result<Self, Faults> {
        let art = if packs.chosen.is_empty() { Art::Skip } else { Art::Paint };
        Self::reload(packs, &mut ParseCache::default(), art)
    }

    pub(super) fn reload(packs: &Packs, trees: &mut ParseCache, art: Art) -> Result<Self, Faults> {
        let (layers, faults) = packs.layers();
        let rules = Self {
            stamp: FileStamps::of(&layers),
            origins: packs.origins_of(&layers),
            ..Self::default()
        };
        let mut loader = Loader { rules, faults, ..Loader::default() };
        loader.gather(&layers, trees);
        let must_paint = match art {
            Art::Reuse(checksum, sprites) if checksum == loader.rules.media.art => {
                loader.rules.sprites = sprites.clone();
                false
            }
            Art::Paint | Art::Reuse(..) => true,
            Art::Skip => false,
        };
        loader.define_all(must_paint);
        loader.add_what_patches_covered();
        loader.check_templates();
        loader.check_ids();
        let Loader { mut rules, entries, mentions, mut faults, unread, .. } = loader;
        let built_in = PackFolder::embedded();
        let folders: Vec<_> = layers.iter().map(|it| &it.folder).chain([&built_in]).collect();
        if must_paint && !unread.lacks("color") {
            paint_all(&mut rules, &entries, &folders, &mut faults);
        }
        decode_all(&mut rules, &entries, &folders, &mut faults);
        let mentions = mentions.into_inner();
        faults.extend(validate(&rules, &entries, &mentions, &unread));
        if faults.is_empty() {
            rules.warnings.extend(lint(&rules, &entries, &mentions));
        }
        rules.warnings.extend(entries.warnings.iter().cloned().chain(clashes(&entries, &layers)));
        Faults::of(faults).map_or(Ok(rules), Err)
    }

    /// Likely mistakes that did not stop the load, such as two packs that change the same thing.
    pub fn warnings(&self) -> &[Fault] {
        &self.warnings
    }
}

/// The working state of one load: the rules built so far, their raw definitions and the faults found.
#[derive(Default)]
struct Loader {
    rules: Rules,
    entries: RawDefinitions,
    mentions: RefCell<Vec<IdMention>>,
    faults: Vec<Fault>,
    unread: LoadGaps,
}

impl Loader {
    /// Reads and parses the `.ron` files of each pack in order, and merges them into `entries`.
    fn gather(&mut self, layers: &[PackLayer], trees: &mut ParseCache) {
        self.unread.is_file_missing = !self.faults.is_empty();
        let mut bytes = 0;
        for (place, PackLayer { folder, .. }) in layers.iter().enumerate() {
            let manifest = folder.manifest();
            if place > 0 && manifest.is_none() {
                continue;
            }
            let FolderListing { mut files, strays } = folder.list().unwrap_or_else(|fault| {
                self.lose(fault);
                FolderListing::default()
            });
            for stray in strays {
                if stray.is_warning() { self.rules.warnings.push(stray) } else { self.lose(stray) }
            }
            files.retain(|file| ends_in(file, "ron"));
            files.sort_by_key(|file| Some(file) != manifest.as_ref());
            if files.is_empty() && !self.unread.is_file_missing {
                self.lose(Fault::new(format!("no .ron files in {}", folder.shown("".as_ref()))));
            }
            let (mut sources, mut other_fields) = (Vec::new(), Vec::new());
            for path in files {
                let file = match read_source(folder, &path, place) {
                    Ok(file) => file,
                    Err(fault) => {
                        self.lose(fault);
                        continue;
                    }
                };
                let mut checksum = crc32fast::Hasher::new_with_initial(self.rules.fingerprint);
                checksum.update(file.text.as_bytes());
                self.rules.fingerprint = checksum.finalize();
                bytes += file.text.len();
                if bytes > MAX_BYTES_IN_ALL {
                    let limit = MAX_BYTES_IN_ALL >> 20;
                    return self.lose(Fault::new(format!(
                        "with {}, the rules pass {limit} MiB in all",
                        file.path
                    )));
                }
                other_fields.push(if Some(&path) == manifest.as_ref() {
                    &Manifest::FIELDS[..]
                } else {
                    &[]
                });
                sources.push(Arc::new(file));
            }
            for ((tree, file), besides) in
                trees.parse(&sources).into_iter().zip(&sources).zip(other_fields)
            {
                match tree {
                    Ok(root) => {
                        self.rules.media.add_file(root, folder);
                        self.add_file(root, besides);
                    }
                    Err(fault) => {
                        self.faults.push(fault.clone());
                        self.unread.texts.push(file.text.clone());
                    }
                }
            }
            // Only a base from before the interface had labels is without any.
            if place == 0
                && self.faults.is_empty()
                && self.entries.ids(LabelDef::KIND).next().is_none()
            {
                complete_the_base(&mut self.entries, layers.len());
            }
        }
    }

    fn note_rare_letters(&mut self, root: &RonNode) {
        // Joiners and the selectors of emoji are never drawn by themselves.
        let is_drawn = |it: &char| !matches!(it, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}');
        for node in root.descendants() {
            for letter in
                node.text().unwrap_or_default().chars().filter(|it| !it.is_ascii()).filter(is_drawn)
            {
                self.rules.rare_letters.entry(letter).or_insert_with(|| node.span.clone());
            }
        }
    }

    fn add_file(&mut self, root: &RonNode, besides: &[&str]) {
        if !root.span.file.text.is_ascii() {
            self.note_rare_letters(root);
        }
        let mut faults = Vec::new();
        let skipped = self.entries.add_file(root, besides, &mut faults);
        faults.into_iter().for_each(|fault| self.report(fault));
        self.unread.texts.extend(skipped.iter().map(|node| node.span.text().to_owned()));
    }

    /// Records a fault that left a whole file or pack unread.
    fn lose(&mut self, fault: Fault) {
        self.faults.push(fault);
        self.unread.is_file_missing = true;
    }

    /// Records `fault`, unless it is about a missing id that an unreadable file may define.
    fn report(&mut self, fault: Fault) {
        if !fault.missing_id().is_some_and(|id| self.unread.may_define(id)) {
            self.faults.push(fault);
        }
    }

    fn define_all(&mut self, with_sprites: bool) {
        for &(_, kind) in
            Rules::SECTIONS.iter().filter(|it| with_sprites || it.1 != SpriteDef::KIND)
        {
            let ids: Vec<String> = self.entries.ids(kind).map(str::to_owned).collect();
            for id in ids {
                if self.faults.len() >= Fault::MAX_REPORTED || self.entries.is_spent() {
                    self.unread.is_file_missing = true;
                    return;
                }
                match self.entries.resolved(kind, &id) {
                    Ok(node) => self.define(kind, id, node),
                    Err(fault) => {
                        self.report(fault);
                        self.unread.definitions.push((kind, id));
                    }
                }
            }
        }
    }

    /// Gives definitions what they still need of the values that patches lie over.
    fn add_what_patches_covered(&mut self) {
        for (id, covered) in &self.entries.beneath {
            let (id, mentions) = (Id::new(id), &self.mentions);
            let Some(def) = self.rules.formulas.get_mut(id) else { continue };
            let values =
                covered.iter().map(|node| NodeDeserializer { node, mentions }.read::<Expr>());
            match values.chain([Ok(def.value.clone())]).collect::<Result<Vec<_>, _>>() {
                Ok(values) => values
                    .into_iter()
                    .reduce(|low, high| high.laid_over(id, &low))
                    .into_iter()
                    .for_each(|it| def.value = it),
                Err(fault) => self.faults.push(fault),
            }
        }
        for (id, name) in &self.entries.former_names {
            self.rules
                .items
                .get_mut(Id::new(id))
                .into_iter()
                .for_each(|def| def.former_names.push(name.clone()));
        }
        let top = self.rules.origins.len() - 1;
        for demo in self.rules.demos.values_mut() {
            let says =
                self.entries.get(DemoDef::KIND, demo.id.as_str()).and_then(|it| it.field("says"));
            demo.may_be_reworded = says.is_some_and(|it| it.span.file.layer < top);
        }
    }

    /// Checks templates, even those that nothing inherits from. One may lack any field, but those it has must be valid.
    fn check_templates(&mut self) {
        let mut scratch = Rules::default();
        for &(_, kind) in Rules::SECTIONS {
            for id in self.entries.templates(kind) {
                let read = self.entries.resolved(kind, id).and_then(|node| {
                    scratch.define(
                        kind,
                        id,
                        NodeDeserializer { node: &node, mentions: &RefCell::default() },
                    )
                });
                let is_news = |it: &Fault| {
                    !it.message().starts_with("missing field")
                        && !it.missing_id().is_some_and(|id| self.unread.may_define(id))
                };
                self.faults.extend(read.err().filter(is_news));
                if self.entries.is_spent() {
                    return;
                }
            }
        }
    }

    /// Deserialises a definition into `rules`. After a fault, cuts out the bad value and retries, to find any others.
    fn define(&mut self, kind: &'static str, id: String, mut node: RonNode) {
        self.rules.lines.extend(source_lines(&node).map(|lines| ((kind, id.clone()), lines)));
        if ["then", "on", "bends", "reactions", "verb", "acts", "key"]
            .iter()
            .any(|it| node.field(it).is_some())
        {
            self.rules
                .places
                .insert((kind, id.clone()), node.field("id").unwrap_or(&node).span.clone());
        }
        let mut cut_from = Vec::new();
        while let Err(fault) =
            self.rules.define(kind, &id, NodeDeserializer { node: &node, mentions: &self.mentions })
        {
            self.unread.definitions.push((kind, id.clone()));
            let Some(span) = fault.span().cloned() else { return self.faults.push(fault) };
            // Do not report a value as missing when this loop cut it out.
            self.faults.extend((!cut_from.contains(&span)).then_some(fault));
            let affordable = self.faults.len() < Fault::MAX_REPORTED
                && self.entries.spend(node.weight(), &node).is_ok();
            match node.cut(&span).filter(|_| affordable) {
                Some(parent) => cut_from.push(parent),
                None => return,
            }
        }
    }

    fn check_ids(&mut self) {
        let Self { entries, unread, .. } = &*self;
        let is_missing = |kind, id: &str| !entries.defines(kind, id) && !unread.may_define(id);
        let mentions = self.mentions.borrow();
        let unknown = mentions
            .iter()
            .filter(|it| {
                Rules::SECTIONS.iter().any(|(_, kind)| *kind == it.kind)
                    && is_missing(it.kind, &it.id)
            })
            .map(|IdMention { kind, id, span }| {
                if *kind == VerbDef::KIND && Hook::names().any(|it| it == span.text()) {
                    return Fault::new(format!(
                        "`{}` is a hook, and only a verb can go here",
                        span.text()
                    ))
                    .at(span);
                }
                if *kind == VerbDef::KIND && span.text() != id {
                    let verbs = entries.ids(kind).map(|it| Verb::new(it).spelling());
                    let fault =
                        Fault::unknown("verb or hook", span.text(), verbs.chain(Hook::names()));
                    return entries.explain_removal(kind, id, fault.at(span));
                }
                let add_it =
                    format!("give it an id first, in the section `{}`", Rules::section_of(kind));
                let fault = Fault::unknown(kind, id, entries.ids(kind)).or_help(Some(add_it));
                entries.explain_removal(kind, id, fault.at(span))
            });
        let needed = required_ids().filter(|(kind, id)| is_missing(kind, id)).map(|(kind, id)| {
            let fault = Fault::new(format!("the game itself needs the {kind} `{id}`"));
            entries.explain_removal(kind, id, fault.help("no file defines it".to_owned()))
        });
        let faults: Vec<_> = unknown.chain(needed).take(Fault::MAX_REPORTED).collect();
        self.faults.extend(faults);
        let absent = required_ids().filter(|(kind, id)| !self.entries.defines(kind, id));
        self.unread.definitions.extend(absent.map(|(kind, id)| (kind, id.to_owned())));
    }
}

/// The kind and id of each definition that the engine needs. `$` variables are left out, as no section defines them.
fn required_ids() -> impl Iterator<Item = (&'static str, &'static str)> {
    engine_ids().filter(|(kind, _)| !Rules::section_of(kind).is_empty())
}
