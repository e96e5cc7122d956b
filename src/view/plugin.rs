//! `ViewPlugin`, which adds every part of the view.

use bevy::prelude::*;

use super::{
    animations, attention,
    background::BackgroundWork,
    files, hud, input, menus,
    playback::{PlaybackPlugin, Shown},
    screen::Screen,
    screens, settings, sound,
    state::{self, PackSelection},
    system_order::ViewSystems,
    widgets, world,
};
use crate::{
    game::{GameSystems, Rulebook, world::MayWaitForOdds},
    rules::Packs,
};

/// Draws the game and takes input. Add it after `DefaultPlugins` and [`GamePlugin`](crate::game::GamePlugin).
pub struct ViewPlugin {
    /// Where the rules came from. Folders are watched, and reloaded when they change.
    pub packs: Packs,
}

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        use ViewSystems::*;
        let has_begun = resource_exists::<Shown>;
        let selection = PackSelection::new(self.packs.clone(), app.world().resource::<Rulebook>());
        app.configure_sets(
            Update,
            (ReadInput, Hurry, Decide).chain().before(GameSystems).run_if(has_begun),
        )
        .configure_sets(
            Update,
            (Follow, Animate, Light, Draw, Paint).chain().after(Present).run_if(has_begun),
        )
        .init_state::<Screen>()
        .init_resource::<BackgroundWork>()
        .init_resource::<MayWaitForOdds>()
        .insert_resource(selection)
        .add_plugins((
            settings::plugin,
            PlaybackPlugin,
            state::plugin,
            world::plugin,
            animations::plugin,
            attention::plugin,
            sound::plugin,
        ))
        .add_plugins((
            widgets::plugin,
            hud::plugin,
            menus::plugin,
            files::plugin,
            input::plugin,
            screens::plugin,
        ));
    }
}
