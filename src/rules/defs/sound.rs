//! Sounds, as recipes or files, and the acoustics in which they are heard.
//!
//! Times are in seconds, and pitches in hertz.

use std::sync::Arc;

use serde::Deserialize;

use super::keyframes::Keyframes;
use crate::rules::id::Id;

/// The definition of a sound: layers to synthesise, or a file.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SoundDef {
    pub id: Id<SoundDef>,
    #[serde(default)]
    pub layers: Vec<SoundLayer>,
    /// A WAV or Ogg Vorbis file in the pack, played in place of `layers`.
    pub file: Option<String>,
    /// The level, in LUFS, to which its loudest moment is brought.
    #[serde(default = "SoundDef::usual_loudness")]
    pub loudness: f32,
    /// The share by which its pitch may stray, up or down, at each playing.
    #[serde(default)]
    pub vary: f32,
    /// How many renderings of its layers take turns. They differ in whatever is random.
    #[serde(default = "SoundDef::one_take")]
    pub takes: u32,
    #[serde(default)]
    pub loops: bool,
    /// How many squares away a feature that makes this sound falls silent.
    #[serde(default = "SoundDef::usual_reach")]
    pub reach: f32,
    /// The samples of `file`.
    #[serde(skip)]
    pub samples: Option<Samples>,
}

impl SoundDef {
    pub(crate) const MAX_SECONDS: f32 = 30.0;
    pub(crate) const MAX_REACH: f32 = 16.0;

    fn usual_loudness() -> f32 {
        -24.0
    }

    fn one_take() -> u32 {
        1
    }

    fn usual_reach() -> f32 {
        12.0
    }

    pub(crate) fn seconds(&self) -> f32 {
        match &self.samples {
            Some(samples) => samples.frames.len() as f32 / samples.rate as f32,
            None => self.layers.iter().map(SoundLayer::end).fold(0.0, f32::max),
        }
    }

    /// A file has only one.
    pub(crate) fn take_count(&self) -> u32 {
        if self.samples.is_some() { 1 } else { self.takes }
    }
}

/// Stereo audio: pairs of left and right, and how many of them make a second.
#[derive(Debug, Clone)]
pub(crate) struct Samples {
    pub rate: u32,
    pub frames: Arc<[[f32; 2]]>,
}

/// One ingredient of a sound: a note, which may be repeated.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SoundLayer {
    /// When the note starts and ends. Its keyframes are stretched over this time.
    pub time: (f32, f32),
    pub pitch: Keyframes,
    #[serde(default = "Keyframes::one")]
    pub level: Keyframes,
    /// Whether it dies away as a struck thing does, the high partials first.
    #[serde(default)]
    pub struck: bool,
    /// How many times a second the pitch wavers, and by what share.
    #[serde(default)]
    pub vibrato: (f32, f32),
    /// The same for the level.
    #[serde(default)]
    pub tremolo: (f32, f32),
    /// The delay and the semitones of each playing. With none, the note is played once as written.
    #[serde(default)]
    pub notes: Vec<(f32, f32)>,
    pub scatter: Option<Scatter>,
    pub play: Timbre,
}

impl SoundLayer {
    pub(crate) fn length(&self) -> f32 {
        self.time.1 - self.time.0
    }

    fn end(&self) -> f32 {
        let last = self.notes.iter().map(|(delay, _)| *delay).fold(0.0, f32::max);
        self.time.1 + last + self.scatter.map_or(0.0, |it| it.over)
    }
}

/// Plays each note of a layer `count` times, at random, as shards or coins fall.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scatter {
    pub count: u32,
    /// The time over which they fall. Unless the sound loops, they thin out and soften.
    pub over: f32,
    /// How far each may be out of pitch, up or down.
    #[serde(default)]
    pub semitones: f32,
}

/// What a layer's note is made of.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Timbre {
    Sine,
    /// Sines, each given as a multiple of the pitch and a level.
    Partials(Vec<(f32, f32)>),
    /// A band of noise round the pitch. The larger the number, the narrower the band.
    Noise(f32),
    /// So many bubbles a second, from the pitch up to some octaves above it.
    Bubbles {
        rate: f32,
        octaves: f32,
    },
    /// A throat that sings the pitch. `vowel` is its two resonances; `breath` and `rough` are from 0 to 1.
    Voice {
        vowel: (Keyframes, Keyframes),
        #[serde(default)]
        breath: f32,
        #[serde(default)]
        rough: f32,
    },
}

/// How things sound in a place, or to a hero in some state. What it leaves out stays as the place has it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AcousticsDef {
    pub id: Id<AcousticsDef>,
    /// A loop that fills the air.
    pub air: Option<Id<SoundDef>>,
    /// The share of all that is heard that is echo.
    pub echo: Option<f32>,
    /// How long the echo takes to die.
    pub decay: Option<f32>,
    /// How much sooner its high notes do, from 0 to 1.
    pub damping: Option<f32>,
    /// The pitch above which little is heard.
    pub muffle: Option<f32>,
    /// The share by which every pitch drifts up and down.
    pub waver: Option<f32>,
    /// A multiple of the volume of features, and of the air of the acoustics beneath it.
    pub ambience: Option<f32>,
    /// A multiple of the volume of the hero's steps.
    pub steps: Option<f32>,
}
