//! The Descent's dungeon: its floors, how they are dug, and what is strewn about them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    art::ColorDef,
    expr::Expr,
    feature::{Barrier, FeatureDef},
    item::ItemDef,
    level::LevelDef,
    monster::MonsterDef,
    terrain::TerrainDef,
};
use crate::rules::id::Id;

/// A line of floors, one below another.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BranchDef {
    #[serde(rename = "id")]
    _id: Id<BranchDef>,
}

/// One level of the Descent.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FloorDef {
    pub(crate) id: Id<FloorDef>,
    pub(crate) name: String,
    pub(crate) branch: Id<BranchDef>,
    pub(crate) depth: u16,
    pub(crate) above: Option<Id<FloorDef>>,
    /// On the floor above, the feature that leads here.
    pub(crate) entrance: Id<FeatureDef>,
    /// On this floor, the feature that leads back.
    pub(crate) exit: Id<FeatureDef>,
    /// Keeps the hero from taking the entrance.
    pub(crate) bars: Option<Barrier>,
    /// What a crystal ball calls it, if it hints at it.
    pub(crate) landmark: Option<String>,
    pub(crate) welcome: Option<String>,
    #[serde(default)]
    pub(crate) town: bool,
    pub(crate) ambient: Option<Id<ColorDef>>,
    /// One of these is picked; with none, the floor is dug as its `region` says.
    #[serde(default)]
    pub(crate) maps: Vec<Id<LevelDef>>,
    pub(crate) region: Option<Id<RegionDef>>,
    /// How many things are drawn from each lot.
    #[serde(default)]
    pub(crate) stock: BTreeMap<Id<LotDef>, Expr>,
    /// On the first floor: how a Descent begins, as `key=value` settings.
    #[serde(default)]
    pub(crate) situation: Vec<String>,
}

/// How floors are dug: a room to each cell of a grid, joined to its neighbours.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RegionDef {
    pub id: Id<RegionDef>,
    /// Columns and rows.
    pub rooms: (u8, u8),
    /// Rounded rooms, and wide, lit passages.
    #[serde(default)]
    pub caves: bool,
    pub wall: Id<TerrainDef>,
    pub floor: Id<TerrainDef>,
    pub corridor: Id<TerrainDef>,
    pub water: Id<TerrainDef>,
    /// One is picked for each doorway: the first as seen from the front, the second from the side.
    #[serde(default)]
    pub doors: Vec<(Id<TerrainDef>, Id<TerrainDef>)>,
    /// Hides a way that the floor can do without.
    pub secret_door: Option<Id<TerrainDef>>,
    /// Passages beyond those that join every room.
    #[serde(default = "Expr::zero")]
    pub loops: Expr,
    /// Whether a room has a pond.
    #[serde(default = "Expr::zero")]
    pub pond: Expr,
}

impl RegionDef {
    pub(crate) const MAX_ROOMS_A_SIDE: u8 = 8;
}

/// Things to draw from, each with its weight.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LotDef {
    pub id: Id<LotDef>,
    #[serde(default)]
    pub spot: Placement,
    /// The least distance between any two of them.
    #[serde(default)]
    pub apart: u8,
    #[serde(default)]
    pub monsters: BTreeMap<Id<MonsterDef>, u32>,
    /// Written as for a wish.
    #[serde(default)]
    pub items: BTreeMap<String, u32>,
    #[serde(default)]
    pub features: BTreeMap<Id<FeatureDef>, u32>,
    #[serde(default = "Expr::zero")]
    pub asleep: Expr,
    #[serde(default)]
    pub hidden: bool,
}

/// Where a lot's things go. Those that come first are placed first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum Placement {
    /// With open ground all round.
    Middle,
    /// On the face of a wall.
    Wall,
    /// Against a wall.
    Edge,
    Water,
    #[default]
    Anywhere,
}

/// Advice that is shown once, on first meeting any of the things listed while `when` holds.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TipDef {
    pub id: Id<TipDef>,
    pub text: String,
    #[serde(default = "Expr::one")]
    pub when: Expr,
    #[serde(default)]
    pub features: Vec<Id<FeatureDef>>,
    #[serde(default)]
    pub monsters: Vec<Id<MonsterDef>>,
    #[serde(default)]
    pub items: Vec<Id<ItemDef>>,
}
