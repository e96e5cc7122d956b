//! Plays through Web Audio, which a browser allows only after a gesture.
#![expect(
    unreachable_pub,
    reason = "JavaScript calls the functions that are marked `wasm_bindgen`"
)]

use std::{
    cell::RefCell,
    error::Error,
    sync::{Arc, mpsc::Receiver},
};

use bevy::log::warn;
use cpal::{
    Stream,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use wasm_bindgen::prelude::*;

use crate::view::sound::{SpeakerStatus, Tap};

thread_local! {
    static TAP: RefCell<Option<Arc<Tap>>> = const { RefCell::new(None) };
    static STREAM: RefCell<Option<Stream>> = const { RefCell::new(None) };
}

/// The page decides when to play, so nothing here needs waking.
pub(super) fn serve(tap: Arc<Tap>, _woken: Receiver<()>) {
    TAP.set(Some(tap));
}

/// Lets the game be heard, or silences it while its tab is hidden. The first call must come from a gesture.
#[wasm_bindgen(js_name = setAudible)]
pub fn set_audible(is_audible: bool) {
    let Some(tap) = TAP.with_borrow(Clone::clone) else { return };
    let set = STREAM.with_borrow_mut(|stream| -> Result<(), Box<dyn Error>> {
        match (is_audible, &*stream) {
            (true, Some(stream)) => stream.play()?,
            (true, None) => stream.insert(open(tap.clone())?).play()?,
            (false, Some(stream)) => stream.pause()?,
            (false, None) => {}
        }
        Ok(())
    });
    if let Err(error) = set {
        warn!("no sound: {error}");
        tap.stop(SpeakerStatus::Missing);
    }
}

fn open(tap: Arc<Tap>) -> Result<Stream, Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("there is no Web Audio")?;
    let config = device.default_output_config()?.config();
    let (channels, rate) = (config.channels, config.sample_rate);
    let fill = move |samples: &mut [f32], _: &_| {
        if tap.has_run_dry() {
            tap.stop(SpeakerStatus::Present);
            samples.fill(0.0);
        } else {
            tap.fill(samples, channels, rate);
        }
    };
    Ok(device.build_output_stream(config, fill, |error| warn!("sound: {error}"), None)?)
}
