//! A bot that plays the Descent (the roguelike mode). It reads a `Perception` and returns a `PlayerAction`.
//!
//! It hard-codes no item or monster. It reads the rules, as a player with the spoilers would.

mod appraisal;
mod careful;
mod chores;
mod player;
mod random;
mod roaming;

pub use player::{Bot, BotStyle};
