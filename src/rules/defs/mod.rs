//! The definitions that rules files hold, one type to a section.

mod art;
mod creature;
mod dungeon;
mod effect;
mod gallery;
mod monster;
mod script;
mod thing;
mod world;

pub(crate) use art::*;
pub(crate) use creature::*;
pub use creature::{Alignment, Attribute, CounterDef, IntrinsicDef, RoleDef};
pub(crate) use dungeon::*;
pub use dungeon::{BranchDef, FloorDef};
pub(crate) use effect::*;
pub use gallery::DemoDef;
pub(crate) use gallery::*;
pub use monster::MonsterDef;
pub(crate) use monster::*;
pub(crate) use script::*;
pub use script::{Tone, Verb};
pub(crate) use thing::*;
pub use thing::{ClassDef, FeatureDef, ItemDef};
pub(crate) use world::*;
pub use world::{LevelDef, TerrainDef};
