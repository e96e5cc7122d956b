//! What the player knows. The view and the bot read only this, so neither can cheat.

mod descriptions;
mod foresight;
mod odds;
mod router;
mod snapshot;

pub(crate) use foresight::HORIZON;
pub(crate) use router::{Risk, Route, Router};
pub use snapshot::Perception;
pub(crate) use snapshot::{FeatureBeside, KnownHero, KnownMonster, Sighting};
