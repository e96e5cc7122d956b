//! Lists the `Soundscape`. It reads only what has been shown, so nothing is heard that the hero could not know.

mod deeds;
mod passing;
mod place;
mod themes;
mod timelines;

use bevy::prelude::*;
pub(crate) use passing::InterfaceSound;

use super::mixer::Mixer;
use crate::view::{playback::shown_or_rules_changed, system_order::ViewSystems};

/// The systems that list the cues.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ListCues;

pub(super) fn plugin(app: &mut App) {
    let list = (
        place::find_features.run_if(shown_or_rules_changed.or_eager(resource_added::<Mixer>)),
        place::hear_the_place,
        timelines::hear_animations,
        timelines::hear_loops,
        deeds::hear_deeds,
        passing::hear_what_is_passing,
    );
    app.add_message::<InterfaceSound>()
        .init_resource::<passing::Passing>()
        .init_resource::<place::FeaturesInEarshot>()
        .add_systems(Update, list.chain().in_set(ListCues).in_set(ViewSystems::Listen))
        // A theme is begun even in silence, since the speakers may be a moment behind the title.
        .add_systems(Update, themes::begin_themes.after(ViewSystems::Present).before(ListCues));
}
