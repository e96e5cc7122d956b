//! The steady sounds of a place: its air, its echo, and the features that the hero knows of.

use bevy::prelude::*;
use indexmap::IndexSet;
use pathfinding::directed::dijkstra::dijkstra_reach;

use crate::{
    game::{Direction, Rulebook},
    rules::{
        Id, Rules,
        defs::{AcousticsDef, EngineAcoustics, Footing, SoundDef},
    },
    view::{
        playback::{Playback, Shown},
        screen::Screen,
        sound::soundscape::{Cue, CueSource, Room, Soundscape},
    },
};

const MAX_FEATURES: usize = 5;
/// Sound goes round corners, so its way is measured, in tenths of a square. A shut door is as good as six more.
const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;
const SHUT_DOOR: u32 = 60;

/// The cues of the loudest features, kept until something that is shown changes.
#[derive(Resource, Default)]
pub(super) struct FeaturesInEarshot(Vec<Cue>);

pub(super) fn find_features(
    (rules, shown): (Res<Rulebook>, Res<Shown>),
    mut in_earshot: ResMut<FeaturesInEarshot>,
) {
    let terrain = |square| Some(&rules.terrains[shown.terrain_at(square)?]);
    // It reaches a wall, where a torch may hang, and goes no further.
    let onward = |&(x, y): &(i32, i32)| {
        let from = IVec2::new(x, y);
        let is_open = terrain(from).is_none_or(|it| it.footing != Footing::Solid);
        Direction::around(from).filter(move |_| is_open).filter_map(move |to| {
            let length = if to.x == x || to.y == y { STRAIGHT } else { DIAGONAL };
            Some((to.into(), length + terrain(to)?.opens.map_or(0, |_| SHUT_DOOR)))
        })
    };
    let reached = dijkstra_reach(&shown.hero.square.into(), onward)
        .map(|it| (IVec2::from(it.node), it.total_cost as f32 / STRAIGHT as f32))
        .take_while(|&(_, squares)| squares < SoundDef::MAX_REACH);
    let mut heard: Vec<_> = reached
        .filter_map(|(square, squares)| {
            let sound = rules.sounds.get(shown.square(square)?.feature?.sound(&rules)?)?;
            let gain = Some(gain_at(squares, sound.reach)).filter(|&it| it > 0.0)?;
            let cue = Cue { gain, ..Cue::new(CueSource::Feature(square), sound.id) };
            let decibels = sound.loudness + 20.0 * gain.log10();
            Some((cue.towards((square - shown.hero.square).as_vec2()), decibels))
        })
        .collect();
    heard.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    in_earshot.0 = heard.into_iter().take(MAX_FEATURES).map(|(cue, _)| cue).collect();
}

/// 1 beside a feature, about a third at four squares, and nothing from its `reach` on.
fn gain_at(squares: f32, reach: f32) -> f32 {
    let beyond = (squares - 1.0).max(0.0);
    (1.0 - beyond / (reach - 1.0)) / (1.0 + 0.35 * beyond)
}

/// Begins the frame's soundscape.
pub(super) fn hear_the_place(
    (rules, shown, playback): (Res<Rulebook>, Res<Shown>, Res<Playback>),
    (screen, features): (Res<State<Screen>>, Res<FeaturesInEarshot>),
    mut soundscape: ResMut<Soundscape>,
) {
    let Soundscape { cues, room } = &mut *soundscape;
    *room = Room::default();
    cues.clear();
    // The title is a painting, laid over a game that is not heard.
    let acoustics = match **screen {
        Screen::Title => vec![EngineAcoustics::Hall.id()],
        _ => {
            cues.extend(&features.0);
            in_force(&rules, &shown, &playback)
        }
    };
    for def in acoustics.into_iter().filter_map(|id| rules.acoustics.get(id)) {
        *room = room.under(def);
        cues.iter_mut().for_each(|cue| cue.gain *= def.ambience.unwrap_or(1.0));
        cues.extend(def.air.map(|air| Cue::new(CueSource::Air, air)));
    }
}

/// The floor's acoustics, then those of what is being acted, then the hero's own. Each is there once.
fn in_force(rules: &Rules, shown: &Shown, playback: &Playback) -> Vec<Id<AcousticsDef>> {
    let acting = playback.runs.iter().filter(|run| playback.now < run.acts_until);
    let acted = acting
        .filter_map(|run| rules.animations.get(run.animation.id))
        .filter_map(|def| def.acoustics.or(def.peak.map(|_| EngineAcoustics::SetPiece.id())));
    let held = shown.hero.held.iter().filter_map(|&(id, _)| rules.intrinsics[id].acoustics);
    let floor = of_the_floor(rules, shown).unwrap_or(EngineAcoustics::Hall.id());
    IndexSet::<_>::from_iter([floor].into_iter().chain(acted).chain(held)).into_iter().collect()
}

fn of_the_floor(rules: &Rules, shown: &Shown) -> Option<Id<AcousticsDef>> {
    let floor = rules.floors.get(shown.floor?)?;
    floor.acoustics.or_else(|| rules.regions.get(floor.region?)?.acoustics)
}
