//! The sounds that belong to no animation and no square, each kept on the list until it has played out.

use bevy::prelude::*;

use crate::{
    game::Rulebook,
    rules::defs::EngineSound,
    view::sound::soundscape::{Cue, CueSource, Soundscape},
};

/// Asks for the sound of a button or a menu.
#[derive(Message)]
pub(crate) struct InterfaceSound(pub EngineSound);

/// Each cue, with the real time at which it began.
#[derive(Resource, Default)]
pub(super) struct Passing {
    cues: Vec<(Cue, f64)>,
    begun: u32,
}

impl Passing {
    /// `cue` is given a number that no other has.
    pub(super) fn begin(&mut self, time: &Time<Real>, cue: impl FnOnce(u32) -> Cue) {
        self.begun = self.begun.wrapping_add(1);
        self.cues.push((cue(self.begun), time.elapsed_secs_f64()));
    }

    pub(super) fn end_themes(&mut self) {
        self.cues.retain(|(cue, _)| !matches!(cue.source, CueSource::Theme(_)));
    }
}

pub(super) fn hear_what_is_passing(
    (rules, time): (Res<Rulebook>, Res<Time<Real>>),
    mut asked: MessageReader<InterfaceSound>,
    mut passing: ResMut<Passing>,
    mut soundscape: ResMut<Soundscape>,
) {
    /// A take may start a frame late, and be slower than it is written.
    const GRACE_SECONDS: f32 = 0.3;
    for InterfaceSound(sound) in asked.read() {
        passing.begin(&time, |nth| Cue::new(CueSource::Interface(nth), sound.id()));
    }
    passing.cues.retain_mut(|(cue, began)| {
        cue.age = (time.elapsed_secs_f64() - *began) as f32;
        rules.sounds.get(cue.sound).is_some_and(|it| cue.age < it.seconds() + GRACE_SECONDS)
    });
    soundscape.cues.extend(passing.cues.iter().map(|(cue, _)| cue));
}
