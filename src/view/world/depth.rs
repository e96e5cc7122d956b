//! The z order of the world's layers: a higher number is in front.

use super::coordinates::SQUARE;

pub(crate) const GROUND: f32 = 0.0;
pub(crate) const SHORE: f32 = 1.0;
pub(crate) const WALL_SHADOW: f32 = 2.0;
pub(crate) const WALL_TOP: f32 = 3.0;
pub(crate) const LIGHT: f32 = 4.0;
pub(crate) const WATER: f32 = 5.0;
pub(crate) const FLAT: f32 = 6.0;
pub(crate) const SHADOW: f32 = 7.0;
pub(crate) const MARKS: f32 = 300.0;
pub(crate) const ANIMATIONS: f32 = 310.0;
pub(crate) const SENSED: f32 = 340.0;

/// The depth of an upright figure at world position `y`. Lower rows are drawn in front.
pub(crate) fn standing(y: f32) -> f32 {
    10.0 - y / SQUARE
}
