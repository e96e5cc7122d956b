//! `Voice`: one playing of a sound, from the frame in which its cue appears until the cue has gone.

use std::{f32::consts::TAU, time::Duration};

use kira::{
    Decibels, Panning, Tween,
    sound::static_sound::{StaticSoundData, StaticSoundHandle},
};

use super::soundscape::{Cue, CueSource};
use crate::{rules::defs::SoundDef, view::world::noise};

/// A cue that is later than this, beyond the frame's own length, is joined part way.
const LATE_SECONDS: f32 = 0.2;
/// How long a voice takes to follow a change, and to fade when its cue has gone.
pub(super) const GLIDE_SECONDS: f32 = 0.08;
const FADE_SECONDS: f32 = 0.3;
/// The same for loops, themes and the room.
pub(super) const SLOW_FADE_SECONDS: f32 = 0.8;
const DRIFTS_A_SECOND: f32 = 0.37;

pub(super) fn over(seconds: f32) -> Tween {
    Tween { duration: Duration::from_secs_f32(seconds), ..Tween::default() }
}

pub(super) fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

pub(super) struct Voice {
    /// `None` until its sound has been rendered.
    pub handle: Option<StaticSoundHandle>,
    loops: bool,
    /// How far into the sound it begins.
    skips: f64,
    /// This playing's own share of the sound's `vary`, as a multiple of the pitch.
    detune: f32,
    /// Where in its drift it begins, so that it is out of step with the others.
    phase: f32,
    /// The gain, the pan and the rate that it was last given.
    levels: [f32; 3],
    fade_seconds: f32,
}

impl Voice {
    pub(super) fn new(sound: &SoundDef, cue: &Cue, frame_seconds: f32, seed: i32) -> Self {
        let random = |salt| noise([seed, salt, 0]);
        let skips = match cue.source {
            // Two fountains in step would sound like one.
            CueSource::Feature(_) => random(0) * sound.seconds(),
            _ if cue.age > frame_seconds + LATE_SECONDS => cue.age * cue.pitch,
            _ => 0.0,
        };
        let is_slow = sound.loops || matches!(cue.source, CueSource::Theme(_));
        Self {
            handle: None,
            loops: sound.loops,
            skips: skips.into(),
            detune: 1.0 + sound.vary * (2.0 * random(1) - 1.0),
            phase: random(2),
            levels: [0.0; 3],
            fade_seconds: if is_slow { SLOW_FADE_SECONDS } else { FADE_SECONDS },
        }
    }

    /// A slow swing between -1 and 1.
    pub(super) fn drift(&self, seconds: f32) -> f32 {
        (TAU * (DRIFTS_A_SECOND * seconds + self.phase)).sin()
    }

    pub(super) fn follow(&mut self, cue: Cue) {
        let levels @ [gain, pan, rate] = [cue.gain, cue.pan, cue.pitch * self.detune];
        let has_changed = std::mem::replace(&mut self.levels, levels) != levels;
        if let Some(handle) = self.handle.as_mut().filter(|_| has_changed) {
            handle.set_volume(decibels(gain), over(GLIDE_SECONDS));
            handle.set_panning(Panning(pan), over(GLIDE_SECONDS));
            handle.set_playback_rate(f64::from(rate), over(GLIDE_SECONDS));
        }
    }

    /// What to play, if it has yet to begin, its sound is ready, and it is not too late.
    pub(super) fn take_to_begin(
        &self,
        next_take: impl FnOnce() -> Option<StaticSoundData>,
    ) -> Option<StaticSoundData> {
        let [gain, pan, rate] = self.levels;
        let take = self.handle.is_none().then(next_take)??;
        let take = take.volume(decibels(gain)).panning(Panning(pan)).playback_rate(f64::from(rate));
        let seconds = take.duration().as_secs_f64();
        match self.skips {
            skips if self.loops => Some(
                take.loop_region(..)
                    .start_position(skips % seconds)
                    .fade_in_tween(over(FADE_SECONDS)),
            ),
            0.0 => Some(take),
            skips => (skips < seconds)
                .then(|| take.start_position(skips).fade_in_tween(over(GLIDE_SECONDS))),
        }
    }

    pub(super) fn fade_out(&mut self) {
        self.handle.iter_mut().for_each(|it| it.stop(over(self.fade_seconds)));
    }
}
