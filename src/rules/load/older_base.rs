//! Completes a copy of the base rules that was exported from version 0.1.0.

use std::sync::Arc;

use super::{
    entries::RawDefinitions,
    first_release::was_in_the_first_release,
    folder::PackFolder,
    source_files::{ParseCache, read_source},
    strays::ends_in,
    tree::{RonNode, RonValue},
};
use crate::rules::{
    defs::{AcousticsDef, AnimationDef, RuleDef, SoundDef, SpriteDef, VerbDef, engine_ids},
    id::Kind,
};

/// Gives those rules what the game has come to need since, from the built-in rules.
///
/// `layer` is the index under which the built-in folder's pictures will be looked for.
pub(super) fn complete_the_base(entries: &mut RawDefinitions, layer: usize) {
    let folder = PackFolder::embedded();
    let files = folder.list().unwrap_or_default().files.into_iter().filter(|it| ends_in(it, "ron"));
    let sources: Vec<_> =
        files.filter_map(|path| read_source(&folder, &path, layer).ok().map(Arc::new)).collect();
    let mut built_in = RawDefinitions::default();
    for root in ParseCache::default().parse(&sources).into_iter().flatten() {
        built_in.add_file(root, &[], &mut Vec::new());
    }

    let mut wanted: Vec<_> =
        engine_ids().filter(|(kind, id)| !was_in_the_first_release(kind, id)).collect();
    while let Some((kind, id)) = wanted.pop() {
        let Some(entry) = built_in.get(kind, id).filter(|_| entries.get(kind, id).is_none()) else {
            continue;
        };
        let mut copy = entry.clone();
        // A new rule is copied with no steps, since those would name things that the older base lacks.
        for field in copy.children_mut().filter(|it| kind == RuleDef::KIND && it.items().is_some())
        {
            field.value = RonValue::List(Arc::default());
        }
        entries.insert(kind, id, copy);
        // Any text in it may name a sprite or a sound that it needs.
        let may_name: &[_] = match kind {
            AnimationDef::KIND => &[SpriteDef::KIND, SoundDef::KIND],
            SpriteDef::KIND => &[SpriteDef::KIND],
            VerbDef::KIND => &[SpriteDef::KIND, SoundDef::KIND],
            SoundDef::KIND | AcousticsDef::KIND => &[SoundDef::KIND],
            _ => &[],
        };
        for name in entry.descendants().filter_map(RonNode::text) {
            wanted.extend(may_name.iter().map(|&kind| (kind, name)));
        }
    }
}
