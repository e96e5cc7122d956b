//! `Soundscape`: all that should be heard in this frame, and the room that it is heard in.

use bevy::prelude::*;

use crate::rules::{
    Id, Rules,
    defs::{AcousticsDef, SoundDef},
};

pub(super) const MAX_VOICES: usize = 24;
/// Of one sound. Twenty snakes hiss no better than three.
const MAX_ALIKE: usize = 3;

/// Listed afresh in each frame, as the sprites are.
#[derive(Resource, Default)]
pub(crate) struct Soundscape {
    pub cues: Vec<Cue>,
    pub room: Room,
}

impl Soundscape {
    /// As many cues as there are voices for, each once: the steady ones, then the loudest, then the newest.
    pub(crate) fn those_with_a_voice(&self, rules: &Rules) -> Vec<Cue> {
        let is_brief = |cue: &Cue| rules.sounds.get(cue.sound).is_none_or(|it| !it.loops);
        let mut ranked = self.cues.clone();
        ranked.sort_by(|a, b| {
            is_brief(a)
                .cmp(&is_brief(b))
                .then(b.gain.total_cmp(&a.gain))
                .then(a.age.total_cmp(&b.age))
        });
        let mut chosen: Vec<Cue> = Vec::new();
        for cue in ranked {
            let mut alike = chosen.iter().filter(|it| it.sound == cue.sound);
            let has_room = chosen.len() < MAX_VOICES && alike.clone().count() < MAX_ALIKE;
            if has_room && alike.all(|it| it.source != cue.source) {
                chosen.push(cue);
            }
        }
        chosen
    }
}

/// One sound that should be playing.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cue {
    pub source: CueSource,
    pub sound: Id<SoundDef>,
    pub gain: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
    pub pitch: f32,
    /// How long ago it should have begun. One that is late is joined part way.
    pub age: f32,
}

/// What makes a sound. With the sound's id, it marks a cue as the same from one frame to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum CueSource {
    /// A part of a running animation, by the run's seed and the part's index.
    Part(i32, i32),
    /// The same for a looping animation, with the number of the lap.
    LoopingPart(i32, i32, i32),
    /// A step, a door or the like, by the count of those so far.
    Deed(u32),
    Interface(u32),
    Theme(u32),
    Feature(IVec2),
    Air,
}

impl CueSource {
    /// Whether the ambience volume sets its level, and not the effects volume.
    pub(super) fn is_ambience(self) -> bool {
        matches!(self, Self::LoopingPart(..) | Self::Theme(_) | Self::Feature(_) | Self::Air)
    }
}

impl Cue {
    pub(super) fn new(source: CueSource, sound: Id<SoundDef>) -> Self {
        Self { source, sound, gain: 1.0, pan: 0.0, pitch: 1.0, age: 0.0 }
    }

    /// Places it `offset` squares from the hero, near enough to be seen.
    pub(super) fn at(self, offset: Vec2) -> Self {
        let beyond_reach = (offset.length() - 1.5).max(0.0);
        Self { gain: self.gain / (1.0 + 0.15 * beyond_reach), ..self.towards(offset) }
    }

    /// Gives it that direction only. Nothing is wholly in one ear.
    pub(super) fn towards(self, offset: Vec2) -> Self {
        Self { pan: 0.8 * offset.x / (offset.length() + 1.0), ..self }
    }
}

/// The acoustics in force: the place's, under those of the hero's state. `AcousticsDef` explains the fields.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Room {
    pub echo: f32,
    pub decay: f32,
    pub damping: f32,
    pub muffle: f32,
    pub waver: f32,
    pub steps: f32,
}

impl Default for Room {
    /// One that changes nothing.
    fn default() -> Self {
        Self { echo: 0.0, decay: 1.0, damping: 0.5, muffle: 20_000.0, waver: 0.0, steps: 1.0 }
    }
}

impl Room {
    pub(super) fn under(self, def: &AcousticsDef) -> Self {
        Self {
            echo: def.echo.unwrap_or(self.echo),
            decay: def.decay.unwrap_or(self.decay),
            damping: def.damping.unwrap_or(self.damping),
            muffle: def.muffle.unwrap_or(self.muffle),
            waver: def.waver.unwrap_or(self.waver),
            steps: self.steps * def.steps.unwrap_or(1.0),
        }
    }
}
