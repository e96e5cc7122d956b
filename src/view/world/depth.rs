//! The z order of the world's layers: a higher number is in front.

use super::coordinates::SQUARE;

pub(crate) const GROUND: f32 = -20.0;
pub(crate) const APRON: f32 = -19.0;
/// Scorch marks, puddles and footprints.
pub(crate) const TRACES: f32 = -18.0;
pub(crate) const SHALLOWS: f32 = -10.0;
pub(crate) const SHORE: f32 = -9.0;
pub(crate) const WALL_SHADOW: f32 = -8.0;
pub(crate) const WALL_TOP: f32 = -7.0;
pub(crate) const BASIN: f32 = -6.0;
pub(crate) const LIGHT: f32 = 0.0;
pub(crate) const BEDROCK: f32 = 0.5;
pub(crate) const WATER: f32 = 1.0;
pub(crate) const DEEP_WATER: f32 = 2.0;
pub(crate) const REFLECTIONS: f32 = 3.0;
pub(crate) const FLAT: f32 = 6.0;
pub(crate) const SHADOW: f32 = 7.0;
pub(crate) const MARKS: f32 = 300.0;
pub(crate) const ANIMATIONS: f32 = 310.0;
pub(crate) const SENSED: f32 = 340.0;
pub(crate) const IRIS: f32 = 360.0;

/// The depth of an upright figure at world position `y`. Lower rows are drawn in front.
pub(crate) fn standing(y: f32) -> f32 {
    10.0 - y / SQUARE
}
