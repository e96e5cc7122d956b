//! Gathers what the player knows into a `Perception`, and sends it out.

use std::sync::Arc;

use bevy::prelude::*;

use super::{look_around::look_around, remember::remember, telepathy::sensed_squares};
use crate::{
    game::{
        agenda::{Agenda, CallSystem, ChangeExtent},
        events::{GameEvent, Watcher},
        fountain::Features,
        items::Items,
        new_game::NewGame,
        perception::{FeatureBeside, KnownHero, KnownMonster, Perception, Sighting},
        scripts::FactsQuery,
        world::{
            Board, Health, MagicEstimate, MapMemory, Mind, Monster, Position, Sensed, Sight, Uid,
            WaysQuery,
        },
    },
    rules::odds::OddsQuery,
};

pub(crate) fn perceive(
    setup: Res<NewGame>,
    board: Board,
    memory: Res<MapMemory>,
    facts_query: FactsQuery,
    monsters: Query<(&Uid, &Monster, &Position, &Health, &Mind, Option<&Sensed>)>,
    estimates: Query<&MagicEstimate>,
    (features, items): (Features, Items),
    agenda: Res<Agenda>,
    mut ways: WaysQuery,
) -> Perception {
    let (rules, FactsQuery { hero, sight, clock, uids, .. }) = (&board.rules, &facts_query);
    let monsters = monsters.iter().filter_map(|(&uid, monster, at, &health, &mind, sensed)| {
        let def = &rules.monsters[monster.kind];
        let sighting = match sensed.filter(|sensed| sensed.until >= clock.turn) {
            _ if sight.shows(def, at.square) => Sighting::Seen(
                sight.apparent_monster(rules, def, at.square).id,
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
            facts: (sight.shows(def, at.square) && !sight.is_hallucinating())
                .then(|| facts_query.foe(uid))
                .flatten(),
        })
    });
    let mut monsters: Vec<_> = monsters.collect();
    monsters.sort_by_key(|known| known.uid);
    let beside = board.usable_features(hero.at.square).filter_map(|(square, uid, _)| {
        let entity = uids.entity(uid)?;
        let magic = estimates.get(entity).cloned().unwrap_or_default().0;
        Some(FeatureBeside { square, facts: features.facts(entity)?.with_magic(false), magic })
    });
    let beside: Vec<_> = beside.collect();
    let asking = agenda.paused_rule().map(|paused| {
        let feature = paused.context.feature.and_then(|uid| uids.entity(uid));
        let magic = feature.and_then(|it| estimates.get(it).ok()).cloned().unwrap_or_default().0;
        let facts =
            paused.facts.clone().beside(paused.facts.feature.map(|it| it.with_magic(false)));
        let query =
            OddsQuery::certain(paused.script, facts, setup.mode()).with_magic(magic.as_ref());
        Arc::new(OddsQuery {
            so_far: Some(paused.so_far.clone()),
            is_aimed: paused.context.direction.is_some(),
            ..query
        })
    });

    Perception {
        asking,
        size: board.map.size,
        floor: board.map.floor(),
        ways: ways.ways(setup.seed),
        secret: board.map.site.secret,
        level: setup.level,
        squares: memory.squares.clone(),
        piles: memory.piles.clone(),
        underfoot: items.lying_at(&board, hero.at.square).into_iter().map(|(uid, _)| uid).collect(),
        in_sight: sight.seen.clone(),
        hero: KnownHero {
            uid: *hero.uid,
            square: hero.at.square,
            alignment: hero.role.alignment,
            form: hero.form.copied(),
            attributes: *hero.attributes,
            held: hero.intrinsics.held.clone(),
            abilities: hero.intrinsics.abilities.clone(),
            seed: setup.seed,
        },
        monsters,
        inventory: hero.summary.entries.clone(),
        facts: facts_query.facts(default()).beside(beside.first().map(|it| it.facts)),
        beside,
    }
}

/// The last `Perception` sent, so that an unchanged snapshot is not sent again.
#[derive(Resource, Default)]
pub(crate) struct LastPerception(Option<Arc<Perception>>);

/// Updates the hero's sight and map memory, and sends a new `Perception` if it has changed.
pub(crate) fn update_senses(world: &mut World, change: ChangeExtent) {
    let update = world.call(look_around, change);
    if update.has_senses {
        world.resource_mut::<Sight>().sensed = world.call(sensed_squares, ());
    }
    if !update.news.is_empty() {
        world.call(remember, update.news);
    }
    if !world.resource::<Watcher>().is_a_program {
        let now = Arc::new(world.call(perceive, ()));
        if world
            .resource_mut::<LastPerception>()
            .0
            .replace(now.clone())
            .is_none_or(|before| before != now)
        {
            world.write_message(GameEvent::Perceived(now));
        }
    }
}
