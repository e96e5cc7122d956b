//! How the window is shared between the world and the panels.

use bevy::prelude::*;

/// The interface is laid out for this many units, and scaled to fit the window.
pub(super) const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
pub(super) const SIDE_WIDTH: f32 = 320.0;
pub(super) const FOOT_HEIGHT: f32 = 120.0;

pub(crate) fn viewport_size(window: Vec2) -> Vec2 {
    (window - Vec2::new(SIDE_WIDTH, FOOT_HEIGHT)).max(Vec2::ONE)
}
