//! Tags and classes: the ways of grouping items, monsters and features.

use serde::{Deserialize, Serialize};

use crate::rules::id::Id;

/// A word that rules can ask about, such as `iron`. Declared, so that a misspelling is an error.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TagDef {
    #[serde(rename = "id")]
    _id: Id<TagDef>,
}

/// A family of monsters, objects or traps that share a NetHack symbol. Detection shows no more than this.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassDef {
    pub(crate) id: Id<ClassDef>,
    pub(crate) symbol: char,
    /// A second symbol that seeks it.
    pub(crate) also: Option<char>,
    pub(crate) name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum DetectionKind {
    Monsters,
    Objects,
}
