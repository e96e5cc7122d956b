//! Taking the stairs, and keeping the levels that the hero has left.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use super::generator::plan_floor;
use crate::{
    game::{
        agenda::{Agenda, CallSystem, GameDice, RuleContext, Task},
        events::{GameEvent, say},
        scripts::gather_facts,
        world::{
            Board, CarriedBy, Feature, Hero, LevelId, Map, MapMemory, Position, Rulebook, Sight,
            UidIndex,
        },
    },
    rules::{
        Id, Magic, Tone,
        defs::{EngineMessage, EngineRule, FeatureDef, FloorDef},
    },
};

/// The maps of the levels that the hero has left. Their entities are [`Disabled`], so no query finds them.
#[derive(Resource, Debug, Clone, Default)]
pub(crate) struct OtherLevels(pub Vec<(Map, MapMemory)>);

pub(crate) fn take_stairs(world: &mut World) {
    let rules = world.resource::<Rulebook>().clone();
    let underfoot =
        |board: Board, hero: Single<&Position, With<Hero>>| board.feature_at(hero.square);
    let from = world.resource::<Map>().floor();
    let way = world.call(underfoot, ());
    let to = from.zip(way).and_then(|(from, (_, way))| rules.floor_beyond(from, way));
    let Some(to) = to else { return world.call(say, EngineMessage::NoStairs) };
    let descending = to.above == from;
    let facts = gather_facts(world, RuleContext { feature: way.map(|(uid, _)| uid), ..default() });
    if !rules.can_take_stairs(facts.clone(), descending) {
        return world.call(say, EngineMessage::StairsOutOfReach);
    }
    if let Some(bar) =
        to.bars.as_ref().filter(|bar| descending && bar.stops(&rules, facts, IVec2::ZERO))
    {
        world.write_message(GameEvent::Said(bar.say.clone(), Tone::Bad));
        return;
    }
    let back = from.and_then(|id| rules.floors.get(id)).filter(|_| !descending);
    world.write_message(GameEvent::Travelled);
    let is_new = enter(world, to, back.map_or(to.exit, |def| def.entrance));
    let welcome = to.welcome.clone().filter(|_| is_new);
    world.write_message_batch(welcome.map(|text| GameEvent::Said(text, Tone::Great)));
    let mut agenda = world.resource_mut::<Agenda>();
    agenda.then(Task::engine_rule(
        EngineRule::HeroArrives,
        RuleContext { value: Some(is_new.into()), ..default() },
    ));
    agenda.then(Task::SpendTurn);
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
