//! The floors of the Descent (the roguelike mode): generating them on the first visit, and keeping them afterwards.

mod dig;
mod generator;
mod plan;
mod stairs;
mod stock;
mod vault;
mod ways;

pub(crate) use generator::plan_floor;
pub(crate) use plan::{LevelPlan, spawn_feature};
pub(crate) use stairs::{disable_other_levels, take_stairs, welcome};
pub(crate) use ways::open_missing_ways;
