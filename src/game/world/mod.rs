//! The level and the things that lie about in it.

mod beam;
mod board;
mod detection;
mod feature;
mod flood;
mod grid;
mod item;
mod map;
mod memory;
mod search;
mod senses;
mod shadowcast;
mod sight;
mod squares;
mod uid;

pub(super) use beam::fire;
pub use board::Position;
pub(super) use board::{Board, Occupants};
pub(super) use detection::{Sensed, detect, divine, scry};
pub(super) use feature::*;
pub use feature::{Feature, Fountain};
pub(super) use flood::flood;
pub(crate) use grid::*;
pub(super) use item::*;
pub use item::{CarriedBy, Carrying, CrystalBall};
pub(crate) use map::Site;
pub use map::{LevelId, Map};
pub(super) use memory::{Memory, forgotten, remember};
pub(super) use search::{Hidden, search, survey};
pub(super) use senses::feel_around;
pub(crate) use shadowcast::field_of_view;
pub(super) use sight::{Sight, look_around};
pub(crate) use squares::Squares;
pub use uid::Uid;
pub(super) use uid::Uids;
