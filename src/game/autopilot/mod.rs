//! Automatic moves: exploring, fighting, resting, travelling and going to the stairs.
//!
//! They go by a `Perception` and the rules alone, and never do harm that the player could have foreseen.

mod caution;
mod danger;
mod enemy;
mod order;
mod pilot;
mod plan;
mod surroundings;

pub(crate) use danger::Danger;
pub(crate) use order::{AutoMove, Stop};
pub(crate) use pilot::Autopilot;
