//! What the player knows. The view and the bot read only this, so neither can cheat.

mod odds;
mod router;
mod snapshot;

pub(crate) use router::{Risk, Route, Router};
pub use snapshot::Perception;
pub(crate) use snapshot::{InventoryEntry, KnownHero, KnownMonster, Sighting};
