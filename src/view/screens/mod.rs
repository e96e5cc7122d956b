//! What each `Screen` does, and how the window goes from one to another.

mod caption;
mod frame_rate;
mod gallery;
mod go_to;
mod moon;
mod replay;
mod scene_pictures;
mod title;

use bevy::prelude::*;
pub(crate) use gallery::{Gallery, scene_plugin};
pub(crate) use go_to::{begin_game, go_to, resume_game};
pub(crate) use replay::ReplayViewer;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        title::plugin,
        gallery::plugin,
        replay::plugin,
        go_to::plugin,
        frame_rate::plugin,
    ));
}
