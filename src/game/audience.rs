//! Works out what the player knows, and tells whoever is watching.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    GameEvent, Health, Map, Mind, Monster, NewGame, Position, Rulebook, Uid,
    flow::{Call, Clock, Context, Effort, Witness},
    hero::{Backpack, HeroView},
    perception::*,
    world::{Board, Sensed, Sight, Suspicion, Uids, feel_around, look_around},
};

/// Present while somebody is watching; holds what they were last told.
#[derive(Resource, Default)]
pub(super) struct Audience(Option<Arc<Perception>>);

/// Tells the audience what the player knows now, if that has changed.
pub(super) fn publish(world: &mut World) {
    if !world.contains_resource::<Audience>() {
        return;
    }
    world.call(look_around, ());
    feel_around(world);
    let memory = world.call(remember, ());
    let mut map = world.resource_mut::<Map>();
    // A new copy also costs the memory that it takes until it has been shown.
    let effort = memory.len() * if *map.memory == memory { 1 } else { 8 };
    if *map.memory != memory {
        map.memory = Arc::new(memory);
    }
    world.resource_mut::<Effort>().0 += effort;
    let now = Arc::new(world.call(perceive, ()));
    if world.resource_mut::<Audience>().0.replace(now.clone()).is_none_or(|before| before != now) {
        world.write_message(GameEvent::Perceived(now));
    }
}

fn remember(
    rules: Res<Rulebook>,
    board: Board,
    sight: Res<Sight>,
    witness: Witness,
    monsters: Query<(&Monster, &Mind)>,
) -> Vec<Option<KnownSquare>> {
    let feature = |square| {
        let lurker = board.actor_at(square).and_then(|actor| monsters.get(actor).ok());
        let lurker = lurker
            .filter(|(_, mind)| mind.hidden)
            .map(|(monster, _)| &rules.monsters[monster.kind]);
        let disguise = lurker.filter(|def| !sight.shows(def, square)).and_then(|def| def.disguise);
        let real =
            || board.shown_feature_at(square).map(|(uid, kind)| (kind, witness.feature(uid)));
        let (kind, state) = disguise.map(|kind| (kind, None)).or_else(real)?;
        Some(KnownFeature::of(&rules, kind, state))
    };
    let recall = |(index, square)| {
        if !sight.sees(square) {
            let known: KnownSquare = board.map.memory.get::<usize>(index)?.clone()?;
            return Some(KnownSquare { in_sight: false, ..known });
        }
        Some(KnownSquare {
            terrain: board.map.terrain(square),
            in_sight: true,
            detected: None,
            feature: feature(square),
            item: board
                .items_at(square)
                .pop()
                .map(|(_, item)| KnownItem::Seen(sight.mistake_item(&rules, item, square))),
        })
    };
    board.map.squares().enumerate().map(recall).collect()
}

fn perceive(
    (rules, setup, clock, uids): (Res<Rulebook>, Res<NewGame>, Res<Clock>, Res<Uids>),
    board: Board,
    sight: Res<Sight>,
    witness: Witness,
    pack: Backpack,
    hero: Single<HeroView>,
    monsters: Query<(&Uid, &Monster, &Position, &Health, &Mind, Option<&Sensed>)>,
    suspicions: Query<&Suspicion>,
) -> Perception {
    let here = monsters.iter().sort::<&Uid>().filter(|(_, _, at, ..)| at.level == board.map.id);
    let monsters = here.filter_map(|(&uid, monster, at, &health, &mind, sensed)| {
        let def = &rules.monsters[monster.kind];
        let sighting = match sensed.filter(|sensed| sensed.until >= clock.turn) {
            _ if sight.shows(def, at.square) => Sighting::Seen(
                sight.mistake(&rules, def, at.square).id,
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
        })
    });
    let beside = board.usable_features(hero.at.square).next();
    let mut facts = witness.facts(Context { feature: beside.map(|(_, uid, _)| uid), ..default() });
    facts.feature = facts.feature.map(|feature| feature.with_magic(false));
    let suspicion = |uid| Some(suspicions.get(uids.entity(uid)?).ok()?.0.clone());
    let entries = pack.contents().into_iter();
    let mut pack: Vec<_> = entries
        .map(|it| PackEntry {
            uid: it.uid,
            letter: it.letter,
            item: it.item,
            equipped: it.equipped,
        })
        .collect();
    pack.sort_by_key(|entry| (entry.letter.is_uppercase(), entry.letter));
    Perception {
        size: board.map.size,
        squares: board.map.memory.clone(),
        hero: Status {
            uid: *hero.uid,
            square: hero.at.square,
            alignment: hero.calling.alignment,
            form: hero.form.copied(),
            attributes: *hero.attributes,
            intrinsics: hero.intrinsics.clone(),
            seed: setup.seed,
        },
        monsters: monsters.collect(),
        pack,
        facts,
        beside: beside.map(|(at, uid, _)| (at, suspicion(uid).unwrap_or_default())),
    }
}
