//! Applies the settings for what is round the hero: a terrain, a monster's hit points, and the counters of things.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{CallSystem, RuleContext},
        counters::{set_counter, set_counter_of_thing},
        grid::{Direction, distance},
        inventory::Inventory,
        items::SituationItem,
        world::{Board, Health, Hero, Map, Monster, Position, Rulebook, Uid},
    },
    rules::{
        Id,
        defs::{CounterDef, CounterOwner, Footing, Holder, ItemRole, TerrainDef},
    },
};

/// Lays a terrain on a bare square beside the hero; and if it is firm, under them and the features beside them. Returns whether there was one.
pub(super) fn lay_terrain(world: &mut World, kind: Id<TerrainDef>) -> bool {
    let squares =
        |In(kind): In<Id<TerrainDef>>, board: Board, hero: Single<&Position, With<Hero>>| {
            let is_bare = |&at: &IVec2| !board.is_occupied(at) && !board.is_blocked(at);
            let beside = Direction::around(hero.square)
                .filter(is_bare)
                .min_by_key(|&at| board.map.terrain(at) != Some(kind))?;
            let features = Direction::around(hero.square)
                .filter(|&at| board.feature_at(at).is_some() && board.footing(at) == Footing::Firm);
            let under = features
                .chain([hero.square])
                .filter(|_| board.rules.terrains[kind].footing == Footing::Firm);
            Some(Vec::from_iter(under.chain([beside])))
        };
    let Some(squares) = world.call(squares, kind) else { return false };
    squares.into_iter().for_each(|square| world.resource_mut::<Map>().set_terrain(square, kind));
    true
}

/// The newest monster beside the hero.
fn newest_foe(
    monsters: Query<(&Uid, &Position), With<Monster>>,
    hero: Single<&Position, With<Hero>>,
) -> Option<Uid> {
    monsters
        .iter()
        .filter(|(_, at)| distance(at.square, hero.square) == 1)
        .map(|(&uid, _)| uid)
        .max()
}

pub(super) fn set_foe_hp(
    In(hp): In<i64>,
    mut monsters: Query<(&Uid, &Position, &mut Health), With<Monster>>,
    hero: Single<&Position, With<Hero>>,
) -> bool {
    let beside = monsters.iter_mut().filter(|(_, at, _)| distance(at.square, hero.square) == 1);
    let newest = beside.max_by_key(|(uid, ..)| **uid);
    newest.map(|(.., mut health)| *health = Health { hp, max: health.max.max(hp) }).is_some()
}

/// A thing's counter goes on `feature`, the situation's item or else the newest carried, or the monster beside the hero. Returns whether that is there.
pub(super) fn set_any_counter(
    world: &mut World,
    id: Id<CounterDef>,
    value: i64,
    feature: Option<Uid>,
) -> bool {
    let newest_item = |marked: Query<&Uid, With<SituationItem>>, inventory: Inventory| {
        marked.iter().max().copied().or_else(|| inventory.contents().last().map(|held| held.uid))
    };
    let (holder, thing) = match world.resource::<Rulebook>().counters[id].of {
        CounterOwner::Feature => (Holder::Feature, feature),
        CounterOwner::Item => (Holder::Item(ItemRole::Item), world.call(newest_item, ())),
        CounterOwner::Monster => (Holder::Foe, world.call(newest_foe, ())),
        CounterOwner::Hero | CounterOwner::Game | CounterOwner::Floor => {
            world.call(set_counter, (id, value));
            return true;
        }
    };
    let context = RuleContext { feature: thing, item: thing, foe: thing, ..default() };
    world.call(set_counter_of_thing, (context, holder, id, value));
    thing.is_some()
}
