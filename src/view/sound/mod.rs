//! Sound. Each frame, `cues` lists all that should be heard, and the mixer follows the list.
//!
//! So nothing has to be told to stop: a skipped animation or a dried fountain drops off the list, and fades.

mod bank;
mod cues;
mod denormal_guard;
mod limiter;
mod mixer;
mod soundscape;
mod speakers;
mod synth;
mod tap;
mod voice;

use bevy::prelude::*;
pub(crate) use cues::InterfaceSound;
pub(crate) use mixer::Mixer;
#[cfg(test)]
pub(crate) use soundscape::{Cue, CueSource, Room, Soundscape};
pub(crate) use speakers::Speakers;
pub(crate) use synth::render;
pub(crate) use tap::{MIXING_RATE, SpeakerStatus, Tap};

use super::{attention, playback::Shown, system_order::ViewSystems};

/// It needs no window. Nothing is listed or rendered unless there is a [`Mixer`].
pub(crate) fn plugin(app: &mut App) {
    let is_heard = resource_exists::<Mixer>.and_then(resource_exists::<Shown>);
    app.init_resource::<SpeakerStatus>()
        .init_resource::<soundscape::Soundscape>()
        .configure_sets(Update, ViewSystems::Listen.after(ViewSystems::Present).run_if(is_heard))
        .add_plugins(cues::plugin)
        .add_systems(
            Update,
            (mixer::prepare_what_is_coming, mixer::follow_the_soundscape)
                .chain()
                .after(cues::ListCues)
                .in_set(ViewSystems::Listen),
        )
        .add_systems(
            PreUpdate,
            speakers::keep_a_mixer
                .after(attention::follow_the_window)
                .run_if(resource_exists::<Speakers>),
        );
}
