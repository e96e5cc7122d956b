//! Works out what the player knows, and tells whoever is watching.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    event::GameEvent,
    flow::{Call, Change, Context, Witness},
    hero::Health,
    monster::{Mind, Monster},
    perception::{KnownMonster, Perception, Sighting, Status},
    setup::NewGame,
    world::{Board, Memory, Position, Sensed, Suspicion, Uid, feel_around, look_around, remember},
};

/// Present while somebody is watching; holds what they were last told.
#[derive(Resource, Default)]
pub(crate) struct Audience(Option<Arc<Perception>>);

/// Present while the player is a bot or a replay, which needs no account of each moment.
#[derive(Resource)]
pub(super) struct Unattended;

/// Has the hero look around, and tells the audience what the player knows now, if that has changed.
pub(super) fn publish(world: &mut World, change: Change) {
    if !world.contains_resource::<Audience>() {
        return;
    }
    let glance = world.call(look_around, change);
    if glance.has_senses {
        feel_around(world);
    }
    if !glance.news.is_empty() {
        world.call(remember, glance.news);
    }
    if world.contains_resource::<Unattended>() {
        return;
    }
    let now = Arc::new(world.call(perceive, ()));
    if world.resource_mut::<Audience>().0.replace(now.clone()).is_none_or(|before| before != now) {
        world.write_message(GameEvent::Perceived(now));
    }
}

pub(super) fn perceive(
    setup: Res<NewGame>,
    board: Board,
    memory: Res<Memory>,
    witness: Witness,
    monsters: Query<(&Uid, &Monster, &Position, &Health, &Mind, Option<&Sensed>)>,
    suspicions: Query<&Suspicion>,
) -> Perception {
    let (rules, Witness { hero, sight, clock, uids, .. }) = (&board.rules, &witness);
    let monsters = monsters.iter().filter_map(|(&uid, monster, at, &health, &mind, sensed)| {
        let def = &rules.monsters[monster.kind];
        let sighting = match sensed.filter(|sensed| sensed.until >= clock.turn) {
            _ if sight.shows(def, at.square) => Sighting::Seen(
                sight.mistake(rules, def, at.square).id,
                health,
                Mind { quarry: None, ..mind },
            ),
            Some(Sensed { class: true, .. }) => Sighting::Class(def.class),
            Some(_) => Sighting::Presence,
            None => return None,
        };
        Some(KnownMonster {
            uid,
            square: at.square,
            sighting,
            plainly: sight.shows_plainly(def, at.square),
            facts: (sight.shows(def, at.square) && !sight.is_deluded())
                .then(|| witness.foe(uid))
                .flatten(),
        })
    });
    let mut monsters: Vec<_> = monsters.collect();
    monsters.sort_by_key(|known| known.uid);
    let beside = board.usable_features(hero.at.square).next();
    let mut facts = witness.facts(Context { feature: beside.map(|(_, uid, _)| uid), ..default() });
    facts.feature = facts.feature.map(|feature| feature.with_magic(false));
    let suspicion = |uid| suspicions.get(uids.entity(uid)?).ok().cloned();
    Perception {
        size: board.map.size,
        floor: board.map.floor(),
        squares: memory.0.clone(),
        in_sight: sight.seen.clone(),
        hero: Status {
            uid: *hero.uid,
            square: hero.at.square,
            alignment: hero.calling.alignment,
            form: hero.form.copied(),
            attributes: *hero.attributes,
            intrinsics: hero.intrinsics.clone(),
            seed: setup.seed,
        },
        monsters,
        pack: hero.kit.entries.clone(),
        facts,
        beside: beside.map(|(at, uid, _)| (at, suspicion(uid).unwrap_or_default().0)),
    }
}
