//! One note of a layer: its timbre, its pitch over time, and its envelope.

use std::f32::consts::TAU;

use fundsp::prelude32::{bandpass, poly_saw};
use rand::{RngExt, rngs::Xoshiro256PlusPlus as Random};

use crate::rules::defs::{Keyframes, SoundLayer, Timbre};

/// Samples a second. Recipes hold little above 8 kHz, so more would only take memory.
pub(super) const RATE: u32 = 32_000;
const SECOND: f32 = RATE as f32;
/// The highest pitch that the rate can carry cleanly.
const TOP: f32 = 0.42 * SECOND;
/// Pitches and filters are worked out once for this many samples.
const BLOCK: usize = 16;
/// A struck note ends at e to the minus this, which is 48 dB down.
const STRUCK_DECAY: f32 = 5.5;
const ATTACK_SECONDS: f32 = 0.002;
const RELEASE_SECONDS: f32 = 0.008;

/// A layer's note, transposed.
pub(super) struct Note<'a> {
    pub layer: &'a SoundLayer,
    /// A multiple of the layer's pitch.
    pub shift: f32,
}

impl Note<'_> {
    pub(super) fn render(&self, random: &mut Random) -> Vec<f32> {
        let mut samples = vec![0.0; (self.layer.length() * SECOND) as usize];
        match &self.layer.play {
            Timbre::Sine => self.partial(1.0, 1.0, &mut samples),
            Timbre::Partials(all) => {
                all.iter().for_each(|&(ratio, level)| self.partial(ratio, level, &mut samples));
            }
            Timbre::Noise(narrowness) => self.noise(*narrowness, random, &mut samples),
            Timbre::Bubbles { rate, octaves } => {
                self.bubbles(*rate, *octaves, random, &mut samples)
            }
            Timbre::Voice { vowel, breath, rough } => {
                self.voice(vowel, *breath, *rough, random, &mut samples);
            }
        }
        self.shape(&mut samples);
        samples
    }

    fn pitch_at(&self, seconds: f32) -> f32 {
        let (rate, depth) = self.layer.vibrato;
        let written = self.layer.pitch.unlimited_at(seconds / self.layer.length());
        (written * self.shift * (1.0 + depth * (TAU * rate * seconds).sin())).max(1.0)
    }

    fn partial(&self, ratio: f32, level: f32, samples: &mut [f32]) {
        let haste = if self.layer.struck { ratio.max(1.0).sqrt() - 1.0 } else { 0.0 };
        let fall = (-STRUCK_DECAY * haste / samples.len() as f32).exp();
        let (mut phase, mut level) = (0.0_f32, level);
        for (seconds, block) in blocks(samples) {
            let pitch = self.pitch_at(seconds) * ratio;
            // A partial that glides past the top fades, where it would otherwise fold back down.
            let audible = ((TOP - pitch) / 1000.0).clamp(0.0, 1.0);
            for sample in block {
                *sample += audible * level * (TAU * phase).sin();
                (phase, level) = ((phase + pitch / SECOND).fract(), level * fall);
            }
        }
    }

    fn noise(&self, narrowness: f32, random: &mut Random, samples: &mut [f32]) {
        // One filter's skirts would leave a hiss over a low rumble.
        let mut filters = [bandpass(), bandpass()];
        filters.iter_mut().for_each(|it| it.set_sample_rate(RATE.into()));
        for (seconds, block) in blocks(samples) {
            let pitch = self.pitch_at(seconds).min(TOP);
            // A higher band is wider, and would be louder.
            let level = pitch.sqrt().recip();
            for sample in block {
                let white = random.random_range(-level..level);
                *sample = filters
                    .iter_mut()
                    .fold(white, |it, filter| filter.tick(&[it, pitch, narrowness].into())[0]);
            }
        }
        match_a_sine(samples);
    }

    /// A bubble is a sine that rises as it dies. A larger one is lower, louder, longer and rarer.
    fn bubbles(&self, rate: f32, octaves: f32, random: &mut Random, samples: &mut [f32]) {
        const LONGEST_SECONDS: f32 = 0.2;
        for _ in 0..(rate * self.layer.length()).ceil() as usize {
            let start = random.random_range(0..samples.len());
            let smallness = (octaves * random.random::<f32>().sqrt()).exp2();
            let pitch = (self.pitch_at(start as f32 / SECOND) * smallness).min(TOP / 2.0);
            // Van den Doel's figure for how fast water damps a bubble.
            let damping = 0.043 * pitch + 0.0014 * pitch.powf(1.5);
            let life = (STRUCK_DECAY / damping).min(LONGEST_SECONDS) * SECOND;
            let (rise, fall) = (random.random_range(0.1..0.9), (-STRUCK_DECAY / life).exp());
            let mut level = random.random_range(0.4_f32..1.0).powi(2) / smallness.sqrt();
            let mut phase = 0.0_f32;
            for (age, sample) in samples[start..].iter_mut().take(life as usize).enumerate() {
                let age = age as f32;
                *sample += level * (age / 24.0).min(1.0) * (TAU * phase).sin();
                (phase, level) = (phase + pitch * (1.0 + rise * age / life) / SECOND, level * fall);
            }
        }
        match_a_sine(samples);
    }

    fn voice(
        &self,
        vowel: &(Keyframes, Keyframes),
        breath: f32,
        rough: f32,
        random: &mut Random,
        samples: &mut [f32],
    ) {
        const NARROWNESS: f32 = 5.0;
        let mut cords = poly_saw();
        let mut throat = bandpass();
        let mut mouth = bandpass();
        cords.set_sample_rate(RATE.into());
        throat.set_sample_rate(RATE.into());
        mouth.set_sample_rate(RATE.into());
        let mut rasp = 0.0_f32;
        for (seconds, block) in blocks(samples) {
            rasp += 0.25 * (random.random_range(-3.0..3.0) - rasp);
            let pitch = (self.pitch_at(seconds) * (0.25 * rough * rasp).exp2()).min(TOP);
            let progress = seconds / self.layer.length();
            let [low, high] = [&vowel.0, &vowel.1].map(|it| it.unlimited_at(progress).min(TOP));
            for sample in block {
                let buzz = cords.filter_mono(pitch) * (1.0 + 0.6 * rough * rasp);
                let air = buzz * (1.0 - breath) + 2.0 * breath * random.random_range(-1.0..1.0);
                *sample = throat.tick(&[air, low, NARROWNESS].into())[0]
                    + 0.6 * mouth.tick(&[air, high, NARROWNESS].into())[0];
            }
        }
        match_a_sine(samples);
    }

    fn shape(&self, samples: &mut [f32]) {
        let SoundLayer { level, struck, tremolo: (rate, depth), .. } = self.layer;
        let length = samples.len() as f32 / SECOND;
        for (nth, sample) in samples.iter_mut().enumerate() {
            let seconds = nth as f32 / SECOND;
            let edge = (seconds / ATTACK_SECONDS).min((length - seconds) / RELEASE_SECONDS);
            *sample *= edge.min(1.0) * level.at(seconds / length);
            if *struck {
                *sample *= (-STRUCK_DECAY * seconds / length).exp();
            }
            if *depth > 0.0 {
                *sample *= 1.0 - depth * (0.5 + 0.5 * (TAU * rate * seconds).cos());
            }
        }
    }
}

/// Short runs of samples, each with the time at which it starts.
fn blocks(samples: &mut [f32]) -> impl Iterator<Item = (f32, &mut [f32])> {
    samples.chunks_mut(BLOCK).enumerate().map(|(nth, it)| ((nth * BLOCK) as f32 / SECOND, it))
}

/// Gives the samples the power of a sine, so that a `level` means the same for every timbre.
fn match_a_sine(samples: &mut [f32]) {
    let power = samples.iter().map(|it| it * it).sum::<f32>() / samples.len() as f32;
    if power.is_normal() {
        let gain = (0.5 / power).sqrt();
        samples.iter_mut().for_each(|it| *it *= gain);
    }
}
