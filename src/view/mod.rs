//! The window: tiles, sprites, light, effects, panels and input.
//!
//! The view reads only [`GameEvent`](crate::game::GameEvent)s, and changes the game only by sending
//! [`PlayerAction`](crate::game::PlayerAction)s.

mod autosave;
mod dialog;
mod effects;
pub(crate) mod gallery;
mod input;
pub(crate) mod lobby;
mod pace;
pub(crate) mod playback;
pub(crate) mod record;
pub(crate) mod reload;
mod scene;
pub(crate) mod screening;
mod settings;
mod sky;
pub(crate) mod ui;

use bevy::{ecs::system::SystemParam, prelude::*};
use gallery::Gallery;
pub(crate) use lobby::{begin, resume};
use playback::PlaybackPlugin;
#[doc(hidden)]
pub use playback::{Playback, Shown};
use screening::Screening;

use crate::{game::GameSystems, rules::Packs};

/// Draws the game and takes input. Add it after `DefaultPlugins` and [`GamePlugin`](crate::game::GamePlugin).
///
/// If the app already has a [`Storage`](crate::game::Home), settings and Descents are kept there.
pub struct ViewPlugin {
    /// Where the rules came from. Folders are watched, and reloaded when they change.
    pub packs: Packs,
}

/// Whether the player is playing, or only watching.
#[derive(SystemParam)]
struct Seat<'w> {
    gallery: Option<Res<'w, Gallery>>,
    screening: Option<Res<'w, Screening>>,
}

impl Seat<'_> {
    fn is_watching(&self) -> bool {
        self.gallery.is_some() || self.screening.is_some()
    }
}

/// The order of a frame. The game's own systems run between `Decide` and `Play`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Frame {
    /// Read keys and clicks.
    Listen,
    /// Finish any animation that they interrupt.
    Hurry,
    /// Turn them into actions.
    Decide,
    /// Present the events that are due.
    Play,
    /// Bring the view's own state in line with what was presented.
    Follow,
    /// Work out the effects, then the light that includes theirs.
    Animate,
    Light,
    /// Fill the canvas and the panels.
    Draw,
    Paint,
}

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        use Frame::*;
        let has_begun = resource_exists::<Shown>;
        app.configure_sets(
            Update,
            (Listen, Hurry, Decide).chain().before(GameSystems).run_if(has_begun),
        )
        .configure_sets(
            Update,
            (Follow, Animate, Light, Draw, Paint).chain().after(Play).run_if(has_begun),
        )
        .add_plugins((settings::plugin, pace::plugin, autosave::plugin, screening::plugin))
        .add_plugins((PlaybackPlugin, scene::plugin, effects::plugin, ui::plugin))
        .add_plugins((
            dialog::plugin,
            gallery::plugin,
            input::plugin,
            reload::ReloadPlugin(self.packs.clone()),
        ));
    }
}
