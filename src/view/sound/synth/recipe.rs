//! Lays a recipe's notes out in time, and sums them.

use fundsp::prelude32::lowpass_hz;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Random};

use super::note::{Note, RATE};
use crate::rules::defs::{SoundDef, SoundLayer};

/// What is above this is tiring to hear often.
const BRIGHTEST: f32 = 7500.0;

pub(super) fn mix_layers(sound: &SoundDef, take: u32) -> Vec<[f32; 2]> {
    let at = |seconds: f32| (seconds * RATE as f32) as usize;
    let mut sum = vec![0.0; at(sound.seconds())];
    let name = crc32fast::hash(sound.id.as_str().as_bytes());
    let mut random = Random::seed_from_u64(u64::from(name) << 8 | u64::from(take));
    for layer in &sound.layers {
        for Playing { delay, semitones, level } in playings(layer, sound.loops, &mut random) {
            let note = Note { layer, shift: (semitones / 12.0).exp2() }.render(&mut random);
            let onward = sum.iter_mut().skip(at(layer.time.0 + delay));
            onward.zip(note).for_each(|(sum, sample)| *sum += level * sample);
        }
    }
    let mut soften = lowpass_hz(BRIGHTEST, 0.54) >> lowpass_hz(BRIGHTEST, 1.3);
    soften.set_sample_rate(RATE.into());
    sum.into_iter().map(|it| [soften.filter_mono(it); 2]).collect()
}

/// One playing of a layer's note.
struct Playing {
    delay: f32,
    semitones: f32,
    level: f32,
}

fn playings(layer: &SoundLayer, is_even: bool, random: &mut Random) -> Vec<Playing> {
    let notes = if layer.notes.is_empty() { &[(0.0, 0.0)] } else { &layer.notes[..] };
    let mut playings = Vec::new();
    for &(delay, semitones) in notes {
        let Some(scatter) = layer.scatter else {
            playings.push(Playing { delay, semitones, level: 1.0 });
            continue;
        };
        for nth in 0..scatter.count {
            // Each falls within its own share of the time, so that no take bunches them all up.
            let share = (nth as f32 + random.random::<f32>()) / scatter.count as f32;
            let (share, level) =
                if is_even { (share, 1.0) } else { (share * share, 1.0 - 0.7 * share) };
            playings.push(Playing {
                delay: delay + share * scatter.over,
                semitones: semitones + scatter.semitones * random.random_range(-1.0..1.0),
                level: level * random.random_range(0.4..1.0),
            });
        }
    }
    playings
}
