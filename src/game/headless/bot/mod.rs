//! A bot that plays the Descent (the roguelike mode). It reads a `Perception` and returns a `PlayerAction`.
//!
//! It knows no item or monster by name. It weighs the rules' exact odds, as a player with the spoilers would.

mod answers;
mod appraisal;
mod careful;
mod chores;
mod fight_worth;
mod fighting;
mod gambles;
mod habits;
mod item_worth;
mod player;
mod random;
mod roaming;
mod secrets;
mod tally;
mod verdicts;

pub use habits::{BotStyle, Shunned};
pub use player::Bot;
pub(crate) use tally::BotTally;
