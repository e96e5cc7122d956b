//! Gives a floor each way onward that the dungeon's layout says it has.
//!
//! A fixed map may be dealt to any stage, and a saved floor may be older than the fork that it now has.

use std::sync::Arc;

use bevy::prelude::*;
use pathfinding::prelude::bfs_reach;

use super::plan::spawn_feature;
use crate::{
    game::{
        agenda::CallSystem,
        grid::{Direction, distance},
        new_game::NewGame,
        world::{Board, Feature, Position, WaysQuery},
    },
    rules::{Id, Magic, defs::FeatureDef, eval::Way},
};

pub(super) fn ways_from_here(game: Res<NewGame>, mut query: WaysQuery) -> Arc<[Way]> {
    query.ways(game.seed)
}

pub(crate) fn open_missing_ways(world: &mut World) {
    let ways = world.call(ways_from_here, ());
    for way in ways.iter().filter(|way| way.is_onward) {
        if let Some(square) = world.call(square_for_missing_way, (way.feature, ways.clone())) {
            spawn_feature(world, way.feature, square, Magic::Unknown);
        }
    }
}

/// Near another way onward, so that the two read as a fork, or else as far as can be from the way back.
fn square_for_missing_way(
    In((kind, ways)): In<(Id<FeatureDef>, Arc<[Way]>)>,
    board: Board,
    features: Query<(&Feature, &Position)>,
) -> Option<IVec2> {
    let square_of = |kind| {
        let squares = features.iter().filter(|(it, _)| it.kind == kind).map(|(_, at)| at.square);
        squares.min_by_key(IVec2::to_array)
    };
    if square_of(kind).is_some() {
        return None;
    }
    let others = ways.iter().filter_map(|way| Some((way.is_onward, square_of(way.feature)?)));
    let (is_onward, start) = others.max_by_key(|(is_onward, _)| *is_onward)?;
    let reached = bfs_reach(start, |&at| Direction::around(at).filter(|&it| board.suits(it, &[])));
    let mut bare = reached.filter(|&at| {
        let is_ground = board.map.terrain(at).is_some_and(|id| board.rules.terrains[id].floods);
        is_ground && !board.is_occupied(at) && distance(at, start) > 1
    });
    if is_onward { bare.next() } else { bare.last() }
}
