//! Tags and classes: the ways of grouping items, monsters and features.

use serde::{Deserialize, Serialize};

use crate::rules::id::Id;

/// A tag on items or monsters that rules can test for, such as `iron`. Declared, so that a misspelling is an error.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TagDef {
    pub id: Id<TagDef>,
    /// How many items with this tag the hero has `room_for`. The interface shows them in a row of slots.
    pub slots: Option<u8>,
}

/// A class of monsters, items or traps that share a NetHack symbol. Detection shows only a thing's class.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassDef {
    pub(crate) id: Id<ClassDef>,
    pub(crate) symbol: char,
    /// A second symbol by which a crystal ball can seek the class.
    pub(crate) also: Option<char>,
    pub(crate) name: String,
}

/// What a `Detect` step reveals: monsters or items.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum DetectionKind {
    Monsters,
    Objects,
}
