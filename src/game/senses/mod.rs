//! The systems that keep sight, memory and `Perception` up to date.

mod look_around;
mod perceive;
mod remember;
mod telepathy;

pub(crate) use perceive::{LastPerception, perceive, update_senses};
pub(crate) use remember::find_stale_square;
