//! Taking the stairs, and keeping the levels that the hero has left.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use super::{
    generator::plan_floor,
    ways::{open_missing_ways, ways_from_here},
};
use crate::{
    game::{
        agenda::{Agenda, CallSystem, GameDice, RuleContext, Task},
        events::{GameEvent, say},
        scripts::gather_facts,
        world::{
            Board, CarriedBy, Feature, Hero, LevelId, Map, MapMemory, OtherLevels, Position,
            Rulebook, Sight, UidIndex,
        },
    },
    rules::{
        Id, Magic, Tone,
        defs::{EngineMessage, EngineRule, FeatureDef, FloorDef},
    },
};

pub(crate) fn take_stairs(world: &mut World) {
    let rules = world.resource::<Rulebook>().clone();
    let underfoot =
        |board: Board, hero: Single<&Position, With<Hero>>| board.feature_at(hero.square);
    let stairs = world.call(underfoot, ());
    let ways = world.call(ways_from_here, ());
    let way = ways.iter().find(|way| stairs.is_some_and(|(_, kind)| kind == way.feature));
    let Some(way) = way else { return world.call(say, EngineMessage::NoStairs) };
    let to = &rules.floors[way.to.floor];
    let facts =
        gather_facts(world, RuleContext { feature: stairs.map(|(uid, _)| uid), ..default() });
    if way.is_shut {
        return world.call(say, EngineMessage::WayIsShut);
    }
    if !rules.can_take_stairs(facts.clone(), way.is_onward) {
        return world.call(say, EngineMessage::StairsOutOfReach);
    }
    if let Some(bar) =
        to.bars.as_ref().filter(|bar| way.is_onward && bar.stops(&rules, facts, IVec2::ZERO))
    {
        world.write_message(GameEvent::Said(bar.say.clone(), Tone::Bad));
        return;
    }
    world.write_message(GameEvent::Travelled);
    let is_new = enter(world, to, way.arrives_at);
    if is_new {
        welcome(world, Tone::Great);
    }
    let mut agenda = world.resource_mut::<Agenda>();
    agenda.then(Task::engine_rule(
        EngineRule::HeroArrives,
        RuleContext { value: Some(is_new.into()), ..default() },
    ));
    agenda.then(Task::SpendTurn);
}

/// Says the floor's `welcome`, and the rumour of its secret.
pub(crate) fn welcome(world: &mut World, tone: Tone) {
    let (rules, site) = (world.resource::<Rulebook>(), world.resource::<Map>().site);
    let welcome = site.floor.and_then(|id| rules.floors[id].welcome.clone());
    let rumour = site.secret.and_then(|id| rules.lots[id].rumour.clone());
    let lines = [(welcome, tone), (rumour, Tone::Good)];
    world.write_message_batch(
        lines.into_iter().filter_map(|(text, tone)| Some(GameEvent::Said(text?, tone))),
    );
}

/// Moves the hero to the stairs of kind `way` on `floor`. Returns whether the floor had to be generated.
fn enter(world: &mut World, floor: &FloorDef, way: Id<FeatureDef>) -> bool {
    let left = (world.resource::<Map>().clone(), world.resource::<MapMemory>().clone());
    let deepest = left.0.site.deepest.max(left.0.site.depth);
    let levels = &mut world.resource_mut::<OtherLevels>().0;
    levels.push(left);
    let unused = LevelId(levels.len() as u16);
    let kept = levels
        .iter()
        .position(|(map, _)| map.floor() == Some(floor.id))
        .map(|nth| levels.remove(nth));
    let ((mut map, memory), plan) = match kept {
        Some(level) => (level, None),
        None => {
            let plan = plan_floor(world, floor);
            ((plan.map(unused), MapMemory::default()), Some(plan))
        }
    };
    map.site.deepest = deepest;
    let hero = world.call(|hero: Single<Entity, With<Hero>>| *hero, ());
    world.entity_mut(hero).insert(map.place(IVec2::NEG_ONE));
    world.insert_resource(map);
    world.insert_resource(memory);
    world.insert_resource(Sight::default());
    disable_other_levels(world);
    if let Some(plan) = &plan {
        plan.spawn_features_and_items(world, Magic::Unknown);
        plan.spawn_monsters(world);
    }
    open_missing_ways(world);
    world.call(place_hero_at_stairs, way);
    plan.is_some()
}

/// Puts the hero on the stairs of kind `way`, or beside them if someone is in the way.
fn place_hero_at_stairs(
    In(way): In<Id<FeatureDef>>,
    board: Board,
    features: Query<(&Feature, &Position)>,
    hero: Single<Entity, With<Hero>>,
    mut dice: ResMut<GameDice>,
    mut agenda: ResMut<Agenda>,
    mut commands: Commands,
) {
    let ends = features.iter().filter(|(it, _)| it.kind == way).map(|(_, at)| at.square);
    let near = ends
        .min_by_key(IVec2::to_array)
        .and_then(|end| board.nearest_free(end, 1, &[], &mut dice).pop());
    let square = near.or_else(|| board.map.squares().find(|&at| board.is_free(at, &[])));
    commands.entity(*hero).insert(board.map.place(square.unwrap_or_default()));
    agenda.then(Task::Arrive(square.unwrap_or_default()));
}

pub(crate) fn disable_other_levels(world: &mut World) {
    let here = world.resource::<Map>().id;
    for (_, entity) in world.resource::<UidIndex>().all() {
        let holder = world.get::<CarriedBy>(entity).map_or(entity, |carrier| carrier.0);
        if world.get::<Position>(holder).is_some_and(|at| at.level != here) {
            world.entity_mut(entity).insert_if_new(Disabled);
        } else {
            world.entity_mut(entity).remove::<Disabled>();
        }
    }
}
