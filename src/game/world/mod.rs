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

pub(crate) use beam::fire;
pub use board::Position;
pub(crate) use board::{Board, Occupants};
pub(crate) use detection::{Sensed, detect, divine, scry};
pub use feature::{Feature, Fountain};
pub(crate) use feature::{
    Suspicion, change_feature, put_feature, remove_feature, set_fountain_flag, set_magic,
    spawn_feature, suspect,
};
pub(crate) use flood::flood;
pub(crate) use grid::{distance, grid_index, grid_squares};
pub use item::{CarriedBy, Carrying, CrystalBall};
pub(crate) use item::{
    ItemState, Made, find_item, give_item, set_item, spawn_item, store, transform_item,
};
pub use map::Map;
pub(crate) use map::{LevelId, Site};
pub(crate) use memory::{Memory, forgotten, remember};
pub(crate) use search::{Hidden, search, survey};
pub(crate) use senses::feel_around;
pub(crate) use shadowcast::field_of_view;
pub(crate) use sight::{Sight, look_around};
pub(crate) use squares::Squares;
pub use uid::Uid;
pub(crate) use uid::Uids;
