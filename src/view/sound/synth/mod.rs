//! Turns a sound's definition into samples. The same take is the same every time.

mod finish;
mod note;
mod recipe;

use crate::rules::defs::{Samples, SoundDef};

/// Renders one take of a sound, at its stated loudness and ready to play or to loop.
pub(crate) fn render(sound: &SoundDef, take: u32) -> Samples {
    let (rate, frames) = match &sound.samples {
        Some(file) => (file.rate, file.frames.to_vec()),
        None => (note::RATE, recipe::mix_layers(sound, take)),
    };
    Samples { rate, frames: finish::finish(sound, frames, rate).into() }
}
