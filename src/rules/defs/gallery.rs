//! Definitions for the Gallery, the mode that plays a scene for each outcome and each intrinsic.

use serde::Deserialize;

use super::{
    animation::AnimationDef, level::LevelDef, monster::MonsterDef, step::Outcome, trigger::Trigger,
    verb::Verb,
};
use crate::rules::id::Id;

/// An action, such as quaffing from a fountain, for which the Gallery plays one scene per outcome.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExhibitDef {
    pub id: Id<ExhibitDef>,
    /// The name of its chapter in the Gallery, if not its id.
    pub title: Option<String>,
    pub verb: Trigger,
    /// The `key=value` settings that all its scenes share. A row's own `example` overrides them.
    #[serde(default)]
    pub situation: Vec<String>,
    /// The room that its scenes play in, if not the level `gallery`.
    pub level: Option<Id<LevelDef>>,
    /// The outcomes to show, if not all.
    #[serde(default)]
    pub only: Vec<Id<Outcome>>,
    /// What to call its scenes, if not by the labels of their rows.
    pub scene_title: Option<String>,
    /// The item to wish for, if a scene grants a wish.
    pub wish: Option<String>,
}

/// A chosen run of scenes, played briskly. The Gallery opens with the first, and the idle title plays it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReelDef {
    #[serde(rename = "id")]
    _id: Id<ReelDef>,
    pub title: String,
    /// Such as `quaff/snakes`.
    pub scenes: Vec<String>,
}

/// A short scripted scene in which the hero gains the intrinsic of the same id, and then shows what it does.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DemoDef {
    pub(crate) id: Id<DemoDef>,
    pub(crate) caption: String,
    pub(crate) level: Id<LevelDef>,
    #[serde(default)]
    pub(crate) situation: Vec<String>,
    pub(crate) acts: Vec<DemoStep>,
    /// The animation that the demo must play. Seeds are tried until it does.
    pub(crate) shows: Id<AnimationDef>,
    /// Text that must also appear in the demo's messages.
    #[serde(default)]
    pub(crate) says: String,
    /// Whether a later pack may have changed the words that `says` looks for. They are then only preferred.
    #[serde(skip)]
    pub(crate) may_be_reworded: bool,
    /// The answer if the player would be asked to pick a form; `square` is the answer for a square.
    pub(crate) form: Option<Id<MonsterDef>>,
    pub(crate) square: Option<(i32, i32)>,
}

/// One thing that the hero does in a demo. Items are named as in a wish.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum DemoStep {
    Use(Verb, String),
    Equip(String),
    Take,
    Quaff,
    /// Moves by this many columns and rows.
    Step(i8, i8),
    Wait,
    /// Uses the intrinsic's power.
    Power,
    /// Runs the intrinsic's `Turn` steps, forcing this outcome.
    Stir(Id<Outcome>),
    Donate(u32),
}
