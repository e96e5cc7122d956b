//! The Descent's floors: making them on the first visit, and keeping them between visits.

mod dig;
mod plan;
mod stock;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
pub(crate) use plan::Plan;

use super::{
    Rulebook,
    event::GameEvent,
    flow::{self, Agenda, Call, Context, GameDice, Task},
    hero::Hero,
    setup::NewGame,
    world::{Board, CarriedBy, Feature, LevelId, Map, Memory, Position, Sight, Site, Uids},
};
use crate::rules::{
    Fault, Id, Magic, Rules, Tone,
    defs::{EngineMessage, EngineRule, Expr, FeatureDef, FloorDef},
    eval::{Dice, ExprEvaluator, Facts},
};

/// The levels that the hero has left. What stands on them is [`Disabled`], so no query finds it.
#[derive(Resource, Default)]
pub(crate) struct Dungeon(pub Vec<(Map, Memory)>);

/// The dice that shape a floor. They depend on nothing that happens in play.
struct Mason<'a> {
    rules: &'a Rules,
    dice: Dice,
    faults: Vec<Fault>,
}

impl Mason<'_> {
    fn roll(&mut self, expr: &Expr) -> i64 {
        let value = ExprEvaluator::new(self.rules, Facts::default(), &mut self.dice).value(expr);
        value.map_err(|fault| self.faults.push(fault)).unwrap_or_default()
    }

    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.dice.below((most - least + 1).max(1) as u64) as i32
    }
}

/// A seed gives the same floor, however the hero comes to it.
pub(crate) fn plan_floor(world: &mut World, floor: &FloorDef) -> Plan {
    let rules = world.resource::<Rulebook>().clone();
    let salt = u64::from(crc32fast::hash(floor.id.as_str().as_bytes())) << 32;
    let dice = Dice::new(world.resource::<NewGame>().seed ^ salt);
    let mut mason = Mason { rules: &rules, dice, faults: Vec::new() };
    let mut plan = match (mason.dice.one_of(&floor.maps), floor.region) {
        (Some(map), _) => Plan::drawn(&rules.levels[map]),
        (None, region) => mason.dig(
            floor,
            region.map(|id| &rules.regions[id]).expect("a floor with no map has a region"),
        ),
    };
    mason.stock(&mut plan, floor);
    plan.site = Site {
        floor: Some(floor.id),
        branch: Some(floor.branch),
        depth: floor.depth.into(),
        deepest: 0,
        height: rules.height_of(floor),
        town: floor.town,
    };
    world.write_message_batch(mason.faults.into_iter().take(1).map(GameEvent::Faulted));
    plan
}

pub(crate) fn take_stairs(world: &mut World) {
    let rules = world.resource::<Rulebook>().clone();
    let underfoot =
        |board: Board, hero: Single<&Position, With<Hero>>| board.feature_at(hero.square);
    let from = world.resource::<Map>().floor();
    let to =
        from.zip(world.call(underfoot, ())).and_then(|(from, (_, way))| rules.beyond(from, way));
    let Some(to) = to else {
        world.write_message(GameEvent::Said(
            rules.line(EngineMessage::NoStairs).sentence(),
            Tone::Neutral,
        ));
        return;
    };
    let descending = to.above == from;
    let facts = flow::facts(world, Context::default());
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
    agenda.then(Task::hook(
        EngineRule::HeroArrives,
        Context { value: Some(is_new.into()), ..default() },
    ));
    agenda.then(Task::SpendTurn);
}

/// Puts the hero on `way`, on another floor. Returns whether that had to be made.
fn enter(world: &mut World, floor: &FloorDef, way: Id<FeatureDef>) -> bool {
    let left = (world.resource::<Map>().clone(), world.resource::<Memory>().clone());
    let deepest = left.0.site.deepest.max(left.0.site.depth);
    let levels = &mut world.resource_mut::<Dungeon>().0;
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
            ((plan.map(unused), Memory::default()), Some(plan))
        }
    };
    map.site.deepest = deepest;
    let hero = world.call(|hero: Single<Entity, With<Hero>>| *hero, ());
    world.entity_mut(hero).insert(map.place(IVec2::NEG_ONE));
    world.insert_resource(map);
    world.insert_resource(memory);
    world.insert_resource(Sight::default());
    shelve_other_levels(world);
    if let Some(plan) = &plan {
        plan.lay_out(world, Magic::Unknown);
        plan.people(world);
    }
    world.call(step_off, way);
    plan.is_some()
}

/// If someone is in the way, the hero comes out beside them.
fn step_off(
    In(way): In<Id<FeatureDef>>,
    board: Board,
    features: Query<(&Feature, &Position)>,
    hero: Single<Entity, With<Hero>>,
    mut dice: ResMut<GameDice>,
    mut commands: Commands,
) {
    let ends = features.iter().filter(|(it, _)| it.kind == way).map(|(_, at)| at.square);
    let near = ends
        .min_by_key(IVec2::to_array)
        .and_then(|end| board.nearest_free(end, 1, &[], &mut dice).pop());
    let square = near.or_else(|| board.map.squares().find(|&at| board.is_free(at, &[])));
    commands.entity(*hero).insert(board.map.place(square.unwrap_or_default()));
}

pub(crate) fn shelve_other_levels(world: &mut World) {
    let here = world.resource::<Map>().id;
    for (_, entity) in world.resource::<Uids>().all() {
        let holder = world.get::<CarriedBy>(entity).map_or(entity, |carrier| carrier.0);
        if world.get::<Position>(holder).is_some_and(|at| at.level != here) {
            world.entity_mut(entity).insert_if_new(Disabled);
        } else {
            world.entity_mut(entity).remove::<Disabled>();
        }
    }
}
