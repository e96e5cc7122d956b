//! A game that is listened to, with no window or device.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use ebur128::{EbuR128, Mode};

use crate::{
    game::{Action, Control, Direction, NewGame, PlayerAction},
    rules::{Rules, Situation, Verb},
    view::{
        playback::Playback,
        recorder::SoundRecorder,
        sound::{Cue, MIXING_RATE, Room, Soundscape},
    },
};

const FRAME: Duration = Duration::from_millis(20);

#[derive(Deref, DerefMut)]
pub(crate) struct Ear(pub SoundRecorder);

/// What came out over some frames.
#[derive(Default)]
pub(crate) struct Heard {
    pub frames: Vec<[f32; 2]>,
    /// Each cue as it was when it first appeared, with the time.
    pub cues: Vec<(f32, Cue)>,
}

impl Heard {
    pub(crate) fn cue(&self, sound: &str) -> Option<Cue> {
        self.cues.iter().map(|(_, cue)| *cue).find(|cue| cue.sound.as_str() == sound)
    }

    pub(crate) fn has(&self, sound: &str) -> bool {
        self.cue(sound).is_some()
    }

    pub(crate) fn between(&self, from: f32, to: f32) -> &[[f32; 2]] {
        let at = |seconds: f32| (seconds * MIXING_RATE as f32) as usize;
        &self.frames[at(from)..at(to)]
    }
}

impl Ear {
    pub(crate) fn start(rules: Arc<Rules>, game: NewGame, settings: &[&str]) -> Self {
        let game = game.with(Situation::parse(&rules, settings).unwrap());
        let mut ear = Self(SoundRecorder::new(rules));
        game.apply(ear.world());
        ear.hear(1.0);
        ear
    }

    pub(crate) fn room(rules: Arc<Rules>, settings: &[&str]) -> Self {
        Self::start(rules, NewGame::empty_room(1), settings)
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub(crate) fn acoustics(&mut self) -> Room {
        self.world().resource::<Soundscape>().room
    }

    pub(crate) fn hear_a_frame(&mut self, heard: &mut Heard) {
        let now = heard.frames.len() as f32 / MIXING_RATE as f32;
        heard.frames.extend(self.listen(FRAME));
        for cue in &self.world().resource::<Soundscape>().cues {
            if heard.cues.iter().all(|(_, old)| (old.source, old.sound) != (cue.source, cue.sound))
            {
                heard.cues.push((now, *cue));
            }
        }
    }

    pub(crate) fn hear(&mut self, seconds: f32) -> Heard {
        let mut heard = Heard::default();
        (0..(seconds / FRAME.as_secs_f32()).round() as u32)
            .for_each(|_| self.hear_a_frame(&mut heard));
        heard
    }

    pub(crate) fn send(&mut self, action: impl Into<PlayerAction>) -> &mut Self {
        self.world().write_message(action.into());
        self
    }

    /// Acts, and listens until all of it has been shown.
    pub(crate) fn act(&mut self, action: impl Into<PlayerAction>) -> Heard {
        let mut heard = self.send(action).hear(0.1);
        while self.world().resource::<Playback>().is_busy() {
            self.hear_a_frame(&mut heard);
        }
        heard
    }

    pub(crate) fn step(&mut self, direction: Direction) -> Heard {
        self.act(PlayerAction::Move(direction))
    }

    pub(crate) fn forced_quaff(outcome: &str) -> PlayerAction {
        PlayerAction::Control(Control::Force(Action::new(Verb::Quaff), outcome.into()))
    }
}

pub(crate) fn peak_of(frames: &[[f32; 2]]) -> f32 {
    frames.as_flattened().iter().fold(0.0, |peak, it| it.abs().max(peak))
}

/// The mean square, in decibels from full scale.
pub(crate) fn decibels_of(frames: &[[f32; 2]]) -> f32 {
    let all = frames.as_flattened();
    10.0 * (all.iter().map(|it| it * it).sum::<f32>() / all.len() as f32).max(1e-20).log10()
}

/// The greatest momentary loudness, in LUFS.
pub(crate) fn loudest_moment(frames: &[[f32; 2]], rate: u32) -> f32 {
    let mut meter = EbuR128::new(2, rate, Mode::M).unwrap();
    let moment = |part: &[[f32; 2]]| {
        meter.add_frames_f32(part.as_flattened()).unwrap();
        meter.loudness_momentary().unwrap() as f32
    };
    frames.chunks(rate as usize / 25).map(moment).fold(f32::MIN, f32::max)
}
