//! The machine's speakers. A thread of their own connects, feeds them and connects again, so no frame waits for them.

#[cfg(not(target_os = "linux"))]
mod device;
#[cfg(target_os = "linux")]
mod pulse;

use std::{
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use bevy::prelude::*;
#[cfg(not(target_os = "linux"))]
use device::play;
#[cfg(target_os = "linux")]
use pulse::play;

use crate::view::sound::{SpeakerStatus, Speakers, Tap};

const RETRY_AFTER: Duration = Duration::from_secs(2);

/// Plays the sound of [`ViewPlugin`](crate::view::ViewPlugin) on this machine's speakers. Without it, the game is silent.
pub struct SpeakersPlugin;

impl Plugin for SpeakersPlugin {
    fn build(&self, app: &mut App) {
        let (tap, (wake, woken)) = (Arc::<Tap>::default(), mpsc::channel());
        app.insert_resource(Speakers { tap: tap.clone(), wake });
        let serve = move || {
            // It ends when the app does, and the sender with it.
            while woken.recv_timeout(RETRY_AFTER) != Err(mpsc::RecvTimeoutError::Disconnected) {
                if tap.is_wanted() {
                    let played = play(&tap).inspect_err(|error| debug!("no sound: {error}"));
                    tap.stop(played.map_or(SpeakerStatus::Missing, |()| SpeakerStatus::Present));
                }
            }
        };
        if let Err(error) = thread::Builder::new().name("speakers".to_owned()).spawn(serve) {
            warn!("no sound: {error}");
        }
    }
}
