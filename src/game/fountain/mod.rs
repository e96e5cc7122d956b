//! Fountains: their state, what the player believes of their magic, their drying, and their floods.
//!
//! What a quaff or a dip does is data: `assets/rules/quaff.ron` and `dip.ron` have the tables, and
//! `assets/rules/fountain.ron` what they share. The monsters that come out are in `game::summon`.

mod drying;
mod flood;
mod magic;
mod state;

pub use drying::FountainDried;
pub(crate) use drying::{change_feature, remove_feature};
pub(crate) use flood::flood;
pub(crate) use magic::{set_magic, set_magic_estimate};
pub use state::Fountain;
pub(crate) use state::{Features, insert_feature, set_flag};
