//! The dungeon of the Descent, the main game mode: its floors, how they are generated and what is placed on them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    animation::AnimationDef,
    art::ColorDef,
    expr::Expr,
    feature::{Barrier, FeatureDef},
    influence::{Bend, Reaction},
    item::ItemDef,
    level::LevelDef,
    monster::MonsterDef,
    sound::AcousticsDef,
    terrain::TerrainDef,
};
use crate::rules::id::Id;

/// A branch of the dungeon: a line of floors, one below another.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BranchDef {
    #[serde(rename = "id")]
    _id: Id<BranchDef>,
}

/// One floor of the dungeon: how it joins the others, and how its map and contents are made.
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
    /// A condition that keeps the hero from taking the entrance.
    pub(crate) bars: Option<Barrier>,
    /// What a crystal ball's hint calls this floor. Without one, the floor is never hinted at.
    pub(crate) landmark: Option<String>,
    /// The animation that shows this floor in a crystal ball's hint.
    pub(crate) vision: Option<Id<AnimationDef>>,
    pub(crate) welcome: Option<String>,
    /// Monsters that the hero is told live here. Automatic moves open no door while one could kill on sight.
    #[serde(default)]
    pub(crate) warns_of: Vec<Id<MonsterDef>>,
    #[serde(default)]
    pub(crate) town: bool,
    pub(crate) ambient: Option<Id<ColorDef>>,
    /// How it sounds, if not as its region does.
    pub(crate) acoustics: Option<Id<AcousticsDef>>,
    /// Fixed maps, of which one is picked. With none, the floor is generated as its `region` says.
    #[serde(default)]
    pub(crate) maps: Vec<Id<LevelDef>>,
    pub(crate) region: Option<Id<RegionDef>>,
    /// How many things to place from each lot (spawn table).
    #[serde(default)]
    pub(crate) stock: BTreeMap<Id<SpawnTableDef>, Expr>,
    /// On the first floor: how a Descent begins, as `key=value` settings.
    #[serde(default)]
    pub(crate) situation: Vec<String>,
    #[serde(default)]
    pub(crate) bends: Vec<Bend>,
    #[serde(default)]
    pub(crate) reactions: Vec<Reaction>,
}

/// Settings for generating a floor's map: one room in each cell of a grid, joined to its neighbours.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RegionDef {
    pub id: Id<RegionDef>,
    /// The columns and rows of the grid of rooms.
    pub rooms: (u8, u8),
    /// Whether to make rounded rooms and wide, lit passages.
    #[serde(default)]
    pub caves: bool,
    pub wall: Id<TerrainDef>,
    pub floor: Id<TerrainDef>,
    pub corridor: Id<TerrainDef>,
    pub water: Id<TerrainDef>,
    /// Pairs of door terrains, as seen from the front and from the side. One pair is picked for each doorway.
    #[serde(default)]
    pub doors: Vec<(Id<TerrainDef>, Id<TerrainDef>)>,
    /// The terrain that hides a doorway. Used only where the floor can do without that doorway.
    pub secret_door: Option<Id<TerrainDef>>,
    /// How many passages to add beyond those needed to join every room.
    #[serde(default = "Expr::zero")]
    pub loops: Expr,
    /// Whether a room has a pond, evaluated for each room.
    #[serde(default = "Expr::zero")]
    pub pond: Expr,
    pub acoustics: Option<Id<AcousticsDef>>,
}

impl RegionDef {
    pub(crate) const MAX_ROOMS_A_SIDE: u8 = 8;
}

/// A spawn table: monsters, items or features to place on a floor, each with its weight.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpawnTableDef {
    pub id: Id<SpawnTableDef>,
    #[serde(default)]
    pub spot: Placement,
    /// The least distance, in squares, between any two things placed from this table.
    #[serde(default)]
    pub apart: u8,
    #[serde(default)]
    pub monsters: BTreeMap<Id<MonsterDef>, u32>,
    /// Items are named as in a wish, such as `3 apples`.
    #[serde(default)]
    pub items: BTreeMap<String, u32>,
    #[serde(default)]
    pub features: BTreeMap<Id<FeatureDef>, u32>,
    #[serde(default = "Expr::zero")]
    pub asleep: Expr,
    #[serde(default)]
    pub hidden: bool,
}

/// The kind of square on which a spawn table's things are placed. Earlier variants are placed first.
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

/// A tip shown to the player once, on first seeing any of the things listed while `when` holds.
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
