//! The `Sound` parts of the animations that are playing.

use bevy::prelude::*;

use crate::{
    game::{Rulebook, grid::distance},
    rules::defs::{Anchor, PartKind},
    view::{
        animations::{Staging, TimedPart, loops},
        playback::{Playback, Shown},
        screen::Screen,
        sound::soundscape::{Cue, CueSource, Soundscape},
        world::{Figure, SQUARE, centre_of},
    },
};

/// How many squares away a terrain's drips and bubbles are heard.
const EARSHOT: f32 = 6.0;

pub(super) fn hear_animations(
    (rules, shown, playback): (Res<Rulebook>, Res<Shown>, Res<Playback>),
    time: Res<Time>,
    figures: Query<&Figure>,
    mut soundscape: ResMut<Soundscape>,
) {
    let figures: Vec<_> = figures.iter().collect();
    // A paused picture is silent, and its sounds are joined again when it moves on.
    for run in playback.runs.iter().filter(|_| !time.delta().is_zero()) {
        let Some(staging) = Staging::new(&rules, &shown, &figures, &run.animation) else {
            continue;
        };
        // A short part may have come and gone since the last frame.
        let parts = staging.parts_during(playback.now - run.started, time.delta_secs());
        soundscape.cues.extend(parts.filter(|it| staging.has_cast(it.part)).filter_map(|part| {
            let cue = cue_of(&part, CueSource::Part(run.seed, part.index))?;
            Some(cue.at(offset_if_perceived(&staging, &part)?))
        }));
    }
}

/// The title, the hero's auras and each terrain's ambience.
pub(super) fn hear_loops(
    (rules, shown, screen): (Res<Rulebook>, Res<Shown>, Res<State<Screen>>),
    time: Res<Time>,
    figures: Query<&Figure>,
    mut soundscape: ResMut<Soundscape>,
) {
    let (figures, now): (Vec<_>, _) = (figures.iter().collect(), time.elapsed_secs_wrapped());
    let earshot =
        Rect::from_center_half_size(centre_of(shown.hero.square), Vec2::splat(EARSHOT * SQUARE));
    let is_on_the_title = **screen == Screen::Title;
    let playing: Vec<_> = match is_on_the_title {
        true => loops::title(&rules, now).into_iter().collect(),
        false => loops::auras(&rules, &shown, now)
            .chain(loops::ambience(&rules, &shown, earshot, now))
            .collect(),
    };
    for it in playing.iter().filter(|_| !time.delta().is_zero()) {
        let Some(staging) = Staging::new(&rules, &shown, &figures, &it.animation) else { continue };
        soundscape.cues.extend(staging.parts_at(it.seconds).filter_map(|part| {
            let mut cue = cue_of(&part, CueSource::LoopingPart(it.seed, part.index, it.lap))?;
            // A sound that loops as well plays on from one lap into the next.
            if rules.sounds.get(cue.sound)?.loops {
                cue.source = CueSource::LoopingPart(it.seed, part.index, 0);
            }
            Some(if is_on_the_title { cue } else { cue.at(offset_if_perceived(&staging, &part)?) })
        }));
    }
}

impl TimedPart<'_> {
    fn progress(&self) -> f32 {
        self.seconds / (self.part.time.1 - self.part.time.0)
    }
}

fn cue_of(timed: &TimedPart, source: CueSource) -> Option<Cue> {
    let PartKind::Sound(part) = timed.part.play else { return None };
    let gain = timed.part.alpha.at(timed.progress()).clamp(0.0, 1.0);
    Some(Cue { gain, pitch: part.pitch, age: timed.seconds, ..Cue::new(source, part.sound) })
}

/// Where a part is, in squares from the hero. `None` if she has no way to know of anything at either of its ends.
fn offset_if_perceived(staging: &Staging, timed: &TimedPart) -> Option<Vec2> {
    let shown = staging.shown;
    let offset = |anchor: Anchor| {
        let point = staging.point(anchor, timed.target);
        let is_perceived = point.actor == Some(shown.hero.uid)
            || shown.sees(point.square)
            // Even if she is blind, she knows what she is using.
            || anchor == Anchor::Source && distance(point.square, shown.hero.square) <= 1
            || shown.monster_at(point.square).is_some();
        is_perceived.then(|| (point.square - shown.hero.square).as_vec2())
    };
    match (offset(timed.part.at), timed.part.to.and_then(offset)) {
        (Some(from), Some(to)) => {
            Some(from.lerp(to, timed.part.travel.at(timed.progress()).clamp(0.0, 1.0)))
        }
        (from, to) => from.or(to),
    }
}
