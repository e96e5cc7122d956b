//! Applies the settings for what is round the hero: a terrain, the square aimed at, a monster's hit points, and the counters of things.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{CallSystem, RuleContext},
        counters::{set_counter, set_counter_of_thing},
        grid::{Direction, distance},
        inventory::Inventory,
        items::SituationItem,
        new_game::NewGame,
        world::{Board, Health, Hero, Map, Monster, Position, Rulebook, Uid, UidIndex},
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

/// Puts the monster, or else the feature, or else the terrain that the situation names on the square
/// that is `offset` from the hero. Returns whether there was room.
pub(super) fn move_to_aim(world: &mut World, offset: IVec2) -> bool {
    let named = world.resource::<NewGame>().situation.spot();
    let square = world.call(|hero: Single<&Position, With<Hero>>| hero.square, ()) + offset;
    let feature = |In(kind), board: Board, hero: Single<&Position, With<Hero>>| {
        let mut features = Direction::around(hero.square).filter_map(|at| board.feature_at(at));
        features.find_map(|(uid, its_kind)| (Some(its_kind) == kind).then_some(uid))
    };
    let thing =
        named.monster.and(world.call(newest_foe, ())).or(world.call(feature, named.feature));
    let thing = thing.and_then(|uid| world.resource::<UidIndex>().entity(uid));
    let (place, is_on_the_map) = {
        let map = world.resource::<Map>();
        (map.place(square), map.terrain(square).is_some())
    };
    let is_bare = |In(at), board: Board| !board.is_occupied(at) && !board.is_blocked(at);
    match (thing, named.terrain) {
        (None, None) => return is_on_the_map,
        (Some(thing), _) if world.get(thing) == Some(&place) => {}
        _ if !world.call(is_bare, square) => return false,
        (Some(thing), _) => _ = world.entity_mut(thing).insert(place),
        (None, Some(kind)) => world.resource_mut::<Map>().set_terrain(square, kind),
    }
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

/// Gives the newest monster beside the hero these hit points. Returns whether there is one.
pub(super) fn set_foe_hp(world: &mut World, hp: i64) -> bool {
    let foe = world.call(newest_foe, ()).and_then(|uid| world.resource::<UidIndex>().entity(uid));
    let health = foe.and_then(|foe| world.get_mut::<Health>(foe));
    health.map(|mut health| *health = Health { hp, max: health.max.max(hp) }).is_some()
}

/// The last item that a setting such as `item=` made.
pub(super) fn newest_situation_item(marked: Query<&Uid, With<SituationItem>>) -> Option<Uid> {
    marked.iter().max().copied()
}

/// A thing's counter goes on `feature`, the situation's item or else the newest carried, or the monster beside the hero. Returns whether that is there.
pub(super) fn set_any_counter(
    world: &mut World,
    id: Id<CounterDef>,
    value: i64,
    feature: Option<Uid>,
) -> bool {
    let newest_carried = |inventory: Inventory| inventory.contents().last().map(|held| held.uid);
    let (holder, thing) = match world.resource::<Rulebook>().counters[id].of {
        CounterOwner::Feature => (Holder::Feature, feature),
        CounterOwner::Item => {
            let own = world.call(newest_situation_item, ());
            (Holder::Item(ItemRole::Item), own.or_else(|| world.call(newest_carried, ())))
        }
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
