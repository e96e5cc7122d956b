//! Converts between squares of the map and points of the world, in art pixels.

use bevy::prelude::*;

use crate::rules::defs::TILE;

pub(crate) const SQUARE: f32 = TILE as f32;

/// Rows count down the map, and y counts up the canvas.
pub(crate) fn centre_of(square: IVec2) -> Vec2 {
    (square.as_vec2() + 0.5) * Vec2::new(SQUARE, -SQUARE)
}

pub(crate) fn square_at(point: Vec2) -> IVec2 {
    (point / Vec2::new(SQUARE, -SQUARE)).floor().as_ivec2()
}
