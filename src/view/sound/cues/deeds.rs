//! The sounds that no animation makes: steps, doors, stairs, handling things, and gaining an intrinsic.

use std::sync::Arc;

use bevy::prelude::*;

use super::passing::Passing;
use crate::{
    game::{
        ActorEvent, ActorEventKind, GameEvent, Movement, Rulebook,
        perception::{Perception, Sighting},
    },
    rules::{
        Id, Rules, Stat, Tone,
        defs::{Ability, EngineSound, IntrinsicDef, SoundDef},
    },
    view::{
        playback::{Presented, Shown},
        sound::soundscape::{Cue, CueSource, Soundscape},
    },
};

/// A monster's step, as a share of the hero's.
const MONSTER_STEP: f32 = 0.45;

/// A sound, its gain, and the square that it comes from.
type Deed = (Id<SoundDef>, f32, IVec2);

pub(super) fn hear_deeds(
    (rules, shown, soundscape): (Res<Rulebook>, Res<Shown>, Res<Soundscape>),
    time: Res<Time<Real>>,
    mut events: MessageReader<Presented>,
    mut passing: ResMut<Passing>,
    mut before: Local<Option<Arc<Perception>>>,
) {
    let events: Vec<_> = events.read().map(|it| &**it).collect();
    // At a feature, the animation has the sound of the deed itself.
    let is_at_a_feature =
        events.iter().any(|it| matches!(it, GameEvent::Animated(it) if it.source.actor.is_none()));
    let here = |sound: EngineSound| (sound.id(), 1.0, shown.hero.square);
    let mut deeds = Vec::new();
    for event in events {
        match event {
            GameEvent::Began => *before = None,
            GameEvent::Travelled => {
                *before = None;
                deeds.push(here(EngineSound::Stairs));
            }
            GameEvent::Perceived(now) => {
                let before = before.replace(now.clone());
                deeds.extend(before.iter().flat_map(|before| changes(&rules, before, now)));
            }
            &GameEvent::Actor(event @ ActorEvent { kind, square, .. }) => {
                deeds.extend(match kind {
                    ActorEventKind::Moved(_, Movement::Step) => {
                        step(&rules, &shown, event, soundscape.room.steps)
                    }
                    ActorEventKind::Did(verb) if !is_at_a_feature => {
                        let own = rules.verb(verb).and_then(|def| def.sound);
                        Some((own.unwrap_or(EngineSound::Handle.id()), 1.0, shown.hero.square))
                    }
                    ActorEventKind::Gained(id) => {
                        gain(&rules.intrinsics[id]).map(|it| (it, 1.0, square))
                    }
                    ActorEventKind::StatChanged(Stat::Gold, 1..) => Some(here(EngineSound::Coin)),
                    _ => None,
                })
            }
            _ => {}
        }
    }
    before.get_or_insert_with(|| Arc::new(Perception::clone(&shown)));
    // Of a pack that moves as one, only the nearest is heard.
    deeds.sort_by_key(|&(sound, _, square)| (sound, square.distance_squared(shown.hero.square)));
    deeds.dedup_by_key(|(sound, ..)| *sound);
    for (sound, gain, square) in deeds {
        let offset = (square - shown.hero.square).as_vec2();
        passing
            .begin(&time, |nth| Cue { gain, ..Cue::new(CueSource::Deed(nth), sound) }.at(offset));
    }
}

fn step(rules: &Rules, shown: &Shown, event: ActorEvent, heros_gain: f32) -> Option<Deed> {
    let (gain, is_airborne) = if event.actor == shown.hero.uid {
        (heros_gain, shown.hero.can(Ability::Airborne))
    } else {
        let known = shown.monsters.iter().find(|it| it.uid == event.actor && it.plainly)?;
        let Sighting::Seen(kind, ..) = known.sighting else { return None };
        (MONSTER_STEP, rules.monsters[kind].abilities.contains(&Ability::Airborne))
    };
    let underfoot = shown.terrain_at(event.square).and_then(|it| rules.terrains[it].step);
    let sound = if is_airborne {
        EngineSound::Waft.id()
    } else {
        underfoot.unwrap_or(EngineSound::Step.id())
    };
    Some((sound, gain, event.square))
}

/// One that the interface gives no picture is silent, unless it names a sound.
fn gain(def: &IntrinsicDef) -> Option<Id<SoundDef>> {
    let by_tone = match def.tone {
        Tone::Bad => EngineSound::Bane,
        Tone::Neutral => EngineSound::Change,
        _ => EngineSound::Boon,
    };
    def.sound.or(def.emblem.or(def.icon).map(|_| by_tone.id()))
}

/// The doors that the hero has just seen or felt open, and whatever has landed at her feet.
fn changes(rules: &Rules, before: &Perception, now: &Perception) -> Vec<Deed> {
    let mut deeds = Vec::new();
    if before.size == now.size && !Arc::ptr_eq(&before.squares, &now.squares) {
        for ((square, was), is) in before.known_squares().zip(&*now.squares) {
            let has_opened = was.terrain != is.terrain
                && is.terrain.is_some()
                && was.terrain.and_then(|it| rules.terrains[it].opens) == is.terrain;
            // One that was opened out of sight is only being found open.
            if has_opened && (before.sees(square) || square == now.hero.square) {
                deeds.push((EngineSound::Door.id(), 1.0, square));
            }
        }
    }
    if before.hero.square == now.hero.square && now.underfoot.len() > before.underfoot.len() {
        deeds.push((EngineSound::PutDown.id(), 1.0, now.hero.square));
    }
    deeds
}
