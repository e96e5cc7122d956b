//! The machine's speakers, which each system reaches in its own way.

#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
mod device;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(target_os = "linux")]
mod pulse;
#[cfg(not(target_family = "wasm"))]
mod thread;

use std::sync::{Arc, mpsc};

use bevy::prelude::*;
#[cfg(target_family = "wasm")]
use page::serve;
#[cfg(not(target_family = "wasm"))]
use thread::serve;

use crate::view::sound::{Speakers, Tap};

/// Plays the sound of [`ViewPlugin`](crate::view::ViewPlugin) on this machine's speakers. Without it, the game is silent.
pub struct SpeakersPlugin;

impl Plugin for SpeakersPlugin {
    fn build(&self, app: &mut App) {
        let (tap, (wake, woken)) = (Arc::<Tap>::default(), mpsc::channel());
        app.insert_resource(Speakers { tap: tap.clone(), wake });
        serve(tap, woken);
    }
}
