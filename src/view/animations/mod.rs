//! Plays animations: the timelines in the rules' `effects` section, under `assets/effects/`.
//!
//! An animation is a list of parts, such as a sprite, particles or a light.
//! Every part is a pure function of time, so skipping one leaves nothing behind.

mod camera_parts;
pub(super) mod loops;
mod part;
mod play;
mod scene_picture;
mod shapes;
mod staging;
mod traces;

use bevy::prelude::*;
use play::play_animations;
pub(crate) use scene_picture::picture_of_scene;
pub(crate) use staging::{Staging, TimedPart};
use traces::leave_traces;

use super::system_order::ViewSystems;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (leave_traces, play_animations).chain().in_set(ViewSystems::Animate));
}
