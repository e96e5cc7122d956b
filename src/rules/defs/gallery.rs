//! What the Gallery shows.

use serde::Deserialize;

use super::{
    animation::AnimationDef, level::LevelDef, monster::MonsterDef, step::Outcome, trigger::Trigger,
    verb::Verb,
};
use crate::rules::id::Id;

/// An action whose every outcome the Gallery shows.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExhibitDef {
    pub id: Id<ExhibitDef>,
    pub verb: Trigger,
    /// What all its scenes have in common. A row's own `example` goes on top.
    #[serde(default)]
    pub situation: Vec<String>,
    /// The outcomes to show, if not all.
    #[serde(default)]
    pub only: Vec<Id<Outcome>>,
    /// What is wished for, should a scene come to that.
    pub wish: Option<String>,
}

/// A short scene in which the intrinsic of the same id is gained, and then matters.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DemoDef {
    pub(crate) id: Id<DemoDef>,
    pub(crate) caption: String,
    pub(crate) level: Id<LevelDef>,
    #[serde(default)]
    pub(crate) situation: Vec<String>,
    pub(crate) acts: Vec<DemoStep>,
    /// The effect that makes its point. Dice are looked for that bring it about.
    pub(crate) shows: Id<AnimationDef>,
    /// Words that must be said in it, too.
    #[serde(default)]
    pub(crate) says: String,
    /// The form, or the square, that is picked if the hero is asked.
    pub(crate) form: Option<Id<MonsterDef>>,
    pub(crate) square: Option<(i32, i32)>,
}

/// One thing that the hero does in a demo. Items are written as for a wish.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum DemoStep {
    Use(Verb, String),
    Equip(String),
    Take,
    Quaff,
    /// By columns and rows.
    Step(i8, i8),
    Wait,
    /// Uses the intrinsic's power.
    Power,
    /// Runs what the intrinsic does each turn, steered to this outcome.
    Stir(Id<Outcome>),
    Donate(u32),
}
