//! When files are read and written: autosaves, settings, and reloads of the rules.
//!
//! The reading and writing itself is in `game::storage` and `rules::load`.

pub(crate) mod autosave;
mod dropped_files;
mod hot_reload;
mod settings_file;

pub(crate) use autosave::{Autosave, save_now};
use bevy::prelude::*;
pub(crate) use hot_reload::HotReload;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((autosave::plugin, settings_file::plugin, hot_reload::plugin));
}
