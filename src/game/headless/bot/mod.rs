//! Plays Descents through `PlayerAction`, from a `Perception` alone.
//!
//! It knows no thing by name: it reads the rules, as a player with the spoilers would.

mod appraisal;
mod careful;
mod chores;
mod player;
mod random;
mod roaming;

pub use player::{Bot, BotStyle};
