//! On a desktop, a thread connects to the speakers, feeds them and connects again, so no frame waits for them.

use std::{
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use bevy::prelude::*;

#[cfg(not(target_os = "linux"))]
use super::device::play;
#[cfg(target_os = "linux")]
use super::pulse::play;
use crate::view::sound::{SpeakerStatus, Tap};

const RETRY_AFTER: Duration = Duration::from_secs(2);

/// `woken` is sent to whenever sound becomes wanted. The thread ends when the app does, and that sender with it.
pub(super) fn serve(tap: Arc<Tap>, woken: Receiver<()>) {
    let serve = move || {
        while woken.recv_timeout(RETRY_AFTER) != Err(RecvTimeoutError::Disconnected) {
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
