//! Definitions for the Hall, the sandbox: the tables of odds that are always on offer, and the newcomer's tour.

use serde::Deserialize;

use super::{
    feature::FeatureDef, intrinsic::IntrinsicDef, item::ItemDef, step::Outcome, verb::Verb,
};
use crate::rules::id::Id;

/// A table of odds that the Hall offers wherever the hero is. The Hall supplies the feature and the items.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HallTableDef {
    pub id: Id<HallTableDef>,
    pub name: String,
    pub verb: Verb,
    /// What the verb is done to, as the settings `feature`, `item`, `with`, `seek` and `choose`.
    #[serde(default)]
    pub situation: Vec<String>,
    /// Whether it has a tab on the odds panel. The others are listed under "More".
    #[serde(default)]
    pub tab: bool,
}

/// One hint of the tour that the Hall gives a newcomer. It shows until its goal is met.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TourStopDef {
    #[serde(rename = "id")]
    _id: Id<TourStopDef>,
    pub text: String,
    pub goal: TourGoal,
}

/// What a hint of the tour points at, and waits for.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum TourGoal {
    /// This outcome of this table.
    See(Id<HallTableDef>, Id<Outcome>),
    /// This intrinsic, gained for good from this table.
    Gain(Id<HallTableDef>, Id<IntrinsicDef>),
    /// An item of this kind, picked up from the floor.
    Take(Id<ItemDef>),
    /// A feature of this kind, such as a trap, stepped on.
    Tread(Id<FeatureDef>),
    /// A fountain refilled, or the room tidied.
    Tidy,
    /// The Gallery or the Intrinsics page, opened.
    Browse,
}
