//! The dungeon of the Descent, the main game mode: its floors, how they are generated and what is placed on them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    animation::AnimationDef,
    art::ColorDef,
    expr::Expr,
    feature::{Barrier, FeatureDef},
    influence::{Bend, Reaction},
    intrinsic::IntrinsicDef,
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

/// A row of floors side by side, of which the hero visits one. Each of them leads to all those of the next stage.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StageDef {
    pub id: Id<StageDef>,
    /// The least and the most depth of its floors. The stages come in this order.
    pub depth: (u16, u16),
    /// The seed deals a floor to each.
    pub ways: Vec<StageWay>,
}

impl StageDef {
    pub(crate) const MAX_STAGES: usize = 64;
    pub(crate) const MAX_WAYS: usize = 4;
}

/// One way into a stage: the feature that leads there, and the branch of the floor at its end.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StageWay {
    pub entrance: Id<FeatureDef>,
    pub branch: Id<BranchDef>,
}

/// What is dangerous about a floor, as the way to it shows.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Threat {
    pub name: String,
    /// Any one of these intrinsics keeps the hero safe from it.
    #[serde(default)]
    pub answers: Vec<Id<IntrinsicDef>>,
}

/// One floor of the dungeon: how it joins the others, and how its map and contents are made.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FloorDef {
    pub(crate) id: Id<FloorDef>,
    pub(crate) name: String,
    pub(crate) branch: Id<BranchDef>,
    /// If left out, it is that of its stage, or else one more than that of the floor above.
    pub(crate) depth: Option<u16>,
    /// The one floor that leads here. With none, it goes by `stages`.
    pub(crate) above: Option<Id<FloorDef>>,
    /// The stages to which the seed may deal it. The stage's way then gives its branch and its entrance.
    #[serde(default)]
    pub(crate) stages: Vec<Id<StageDef>>,
    pub(crate) threat: Option<Threat>,
    /// The monster that is worth hunting here, as the way to it shows.
    pub(crate) prey: Option<Id<MonsterDef>>,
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
    /// Lots of which the seed picks one, to be hidden on this floor for a crystal ball to find.
    #[serde(default)]
    pub(crate) secrets: Vec<Id<SpawnTableDef>>,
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
    /// The most squares from where the hero arrives.
    pub within: Option<u8>,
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
    /// Whether its monsters are the hero's pets.
    #[serde(default)]
    pub tame: bool,
    /// Whether its items are just as written, with no `Generate` steps.
    #[serde(default)]
    pub as_written: bool,
    /// What the hero hears of it, when it is a floor's secret.
    pub rumour: Option<String>,
    /// Whether the hero has found it, which ends the rumour.
    #[serde(default = "Expr::zero")]
    pub found: Expr,
}

/// The kind of square on which a spawn table's things are placed. Earlier variants are placed first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum Placement {
    /// In a closet of its own, dug behind the region's secret door.
    Vault,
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
