//! Plays animations: the timelines in the rules' `effects` section, under `assets/effects/`.
//!
//! An animation is a list of parts, such as a sprite, particles or a light.
//! Every part is a pure function of time, so skipping one leaves nothing behind.

mod part;
mod play;
mod shapes;

use bevy::prelude::*;
use play::play_animations;

use super::system_order::ViewSystems;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, play_animations.in_set(ViewSystems::Animate));
}
