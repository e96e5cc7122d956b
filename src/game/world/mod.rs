//! The components and resources that every part of the game shares, as plain data.
//!
//! The systems that change them are in the folders named for their subjects.

mod attributes;
mod board;
mod carried;
mod clock;
mod counters;
mod feature;
mod health;
mod hero;
mod inventory_summary;
mod map;
mod memory;
mod monster;
mod odds_under_way;
mod other_levels;
mod position;
mod rulebook;
mod show;
mod sight;
mod trace;
mod uid;
mod ways_query;

pub(crate) use attributes::{Attributes, Score};
pub(crate) use board::Board;
pub use carried::{CarriedBy, Carrying};
pub(crate) use carried::{Equipped, PutDown};
pub(crate) use clock::{Clock, Energy};
pub(crate) use counters::{Counters, OwnCounters};
pub use feature::Feature;
pub(crate) use feature::{Hidden, MagicEstimate};
pub use health::Health;
pub use hero::Hero;
pub(crate) use hero::{Experience, FavouriteFruit, Form, HeroRole, Luck, Nutrition, Purse};
pub(crate) use inventory_summary::{InventoryEntry, InventorySummary};
pub(crate) use map::LevelLocation;
pub use map::Map;
pub(crate) use memory::{KnownFeature, KnownItem, KnownSquare, LyingItem, MapMemory, Piles};
pub use monster::Monster;
pub(crate) use monster::{Holding, Mind, Sensed};
pub(crate) use odds_under_way::{MayWaitForOdds, OddsUnderWay};
pub(crate) use other_levels::OtherLevels;
pub use position::Position;
pub(crate) use position::{LevelId, Occupants};
pub use rulebook::Rulebook;
pub(crate) use show::{BeforeTheShow, Show};
pub(crate) use sight::{Sight, Viewpoint};
pub(crate) use trace::Trace;
pub use uid::Uid;
pub(crate) use uid::UidIndex;
pub(crate) use ways_query::WaysQuery;
