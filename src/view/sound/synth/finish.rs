//! What every sound is given, from a recipe or a file: no offset, no click at an end or a seam, and its loudness.

use std::f32::consts::FRAC_PI_2;

use ebur128::{EbuR128, Mode};
use fundsp::prelude32::highpass_hz;

use crate::rules::defs::SoundDef;

/// No sample is larger than this, even if the sound is then quieter than it asks to be.
const PEAK: f32 = 0.7;
const FADE_SECONDS: f32 = 0.003;
/// How much of a loop's end is blended into its start. A file may be in time, so it loses next to none.
const RECIPE_SEAM_SECONDS: f32 = 0.5;

pub(super) fn finish(sound: &SoundDef, mut frames: Vec<[f32; 2]>, rate: u32) -> Vec<[f32; 2]> {
    // A file of floats may hold any size of number.
    let unit = peak(&frames).max(f32::MIN_POSITIVE).recip();
    let mut centre = highpass_hz(25.0, 0.7) | highpass_hz(25.0, 0.7);
    centre.set_sample_rate(rate.into());
    for [left, right] in &mut frames {
        (*left, *right) = centre.filter_stereo(*left * unit, *right * unit);
    }

    let is_a_recipe_loop = sound.loops && sound.samples.is_none();
    let seconds = if is_a_recipe_loop { RECIPE_SEAM_SECONDS } else { FADE_SECONDS };
    let edge = ((seconds * rate as f32) as usize).min(frames.len() / 4);
    if sound.loops {
        join_ends(&mut frames, edge)
    } else {
        fade_ends(&mut frames, edge)
    }

    if let Some(loudest) = loudest_moment(&frames, rate) {
        let gain = 10.0_f32.powf((sound.loudness - loudest) / 20.0).min(PEAK / peak(&frames));
        frames.as_flattened_mut().iter_mut().for_each(|it| *it *= gain);
    }
    frames
}

fn peak(frames: &[[f32; 2]]) -> f32 {
    frames.as_flattened().iter().fold(0.0, |peak, it| it.abs().max(peak))
}

fn fade_ends(frames: &mut [[f32; 2]], edge: usize) {
    for nth in 0..edge {
        for at in [nth, frames.len() - 1 - nth] {
            frames[at] = frames[at].map(|it| it * nth as f32 / edge as f32);
        }
    }
}

fn join_ends(frames: &mut Vec<[f32; 2]>, overlap: usize) {
    let end = frames.split_off(frames.len() - overlap);
    for (nth, (start, end)) in frames.iter_mut().zip(end).enumerate() {
        let (rising, falling) = (FRAC_PI_2 * nth as f32 / overlap as f32).sin_cos();
        *start = [0, 1].map(|side| start[side] * rising + end[side] * falling);
    }
}

/// The greatest momentary loudness, in LUFS. `None` for silence.
fn loudest_moment(frames: &[[f32; 2]], rate: u32) -> Option<f32> {
    let mut meter = EbuR128::new(2, rate, Mode::M).ok()?;
    let moments = frames.chunks(rate as usize / 20).filter_map(|twentieth| {
        meter.add_frames_f32(twentieth.as_flattened()).ok()?;
        meter.loudness_momentary().ok()
    });
    moments.reduce(f64::max).map(|it| it as f32).filter(|it| it.is_finite())
}
