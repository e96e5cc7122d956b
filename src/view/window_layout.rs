//! The sizes of the window's fixed panels.

use bevy::prelude::*;

/// The interface is laid out for this many units, and scaled to fit the window.
pub(super) const DESIGN_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// The width of the hero's panel, and of most menus.
pub(super) const LEFT_WIDTH: f32 = 400.0;
/// The width of the odds, with the gap beside them.
pub(super) const SIDE_WIDTH: f32 = 336.0;
/// How much of the window's foot the camera keeps the action out of.
pub(super) const FOOT_HEIGHT: f32 = 48.0;
/// From a panel's edge to its contents, frame included.
pub(super) const PANEL_PADDING: f32 = 14.0;
pub(super) const LOG_LINES: f32 = 4.0;
/// The size of a scene's picture among the Gallery's chapters.
pub(super) const SCENE_PICTURE_SIZE: Vec2 = Vec2::new(188.0, 156.0);
