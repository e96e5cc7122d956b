//! `Speakers`: asks for them while the game should be heard, and keeps a `Mixer` for as long as they play.

use std::{
    sync::{Arc, mpsc::Sender},
    time::Duration,
};

use bevy::prelude::*;

use super::{
    mixer::Mixer,
    tap::{MIXING_RATE, SpeakerStatus, Tap},
};
use crate::view::{attention::Attention, settings::Settings};

/// Sound waits this long at launch, while the first frames need every core.
const AFTER_LAUNCH: Duration = Duration::from_millis(600);

/// The view's end of whatever plays its sound. A film has none.
#[derive(Resource)]
pub(crate) struct Speakers {
    pub tap: Arc<Tap>,
    /// Is sent to whenever sound becomes wanted.
    pub wake: Sender<()>,
}

impl Drop for Speakers {
    fn drop(&mut self) {
        self.tap.want(false);
    }
}

pub(super) fn keep_a_mixer(
    (speakers, settings, attention): (Res<Speakers>, Res<Settings>, Res<Attention>),
    time: Res<Time<Real>>,
    mixer: Option<Res<Mixer>>,
    mut status: ResMut<SpeakerStatus>,
    mut commands: Commands,
) {
    let is_muted = settings.mute || settings.master_volume == 0;
    let is_wanted = time.elapsed() > AFTER_LAUNCH && !is_muted && !attention.is_elsewhere();
    let flow = speakers.tap.want(is_wanted);
    if is_wanted && !flow.is_wanted {
        speakers.wake.send(()).ok();
    }
    status.set_if_neq(flow.status);
    if flow.is_drawn && !(flow.is_fed && mixer.is_some()) {
        let (mixer, renderer) = Mixer::new(MIXING_RATE);
        speakers.tap.feed(renderer);
        commands.insert_resource(mixer);
    } else if !flow.is_drawn && mixer.is_some() {
        commands.remove_resource::<Mixer>();
    }
}
