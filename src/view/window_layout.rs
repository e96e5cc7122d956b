//! How the window is shared between the world and the panels.

use bevy::prelude::*;

/// The interface is laid out for this many units, and scaled to fit the window.
pub(super) const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
pub(super) const SIDE_WIDTH: f32 = 320.0;
pub(super) const FOOT_HEIGHT: f32 = 120.0;

/// The part of a window that is clear of the buttons, and of the odds if they are always in sight.
pub(crate) fn stage_in(window: Vec2, has_odds: bool) -> Rect {
    let covered = Vec2::new(if has_odds { SIDE_WIDTH } else { 0.0 }, 48.0);
    Rect::from_corners(Vec2::ZERO, (window - covered).max(Vec2::ONE))
}
