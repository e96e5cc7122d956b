//! How a monster finds its way.

use bevy::prelude::*;
use pathfinding::prelude::astar;

use crate::{
    game::{
        grid::{Direction, distance},
        world::Board,
    },
    rules::defs::Ability,
};

/// The path cost of a straight move. A diagonal one costs slightly more.
const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 11;
/// The extra cost of an occupied square, so that a group of monsters spreads round its target.
const OCCUPIED: i32 = 40;
/// The distance within which a creature counts as an obstacle. One further off will have moved in time.
pub(super) const OBSTACLE_RANGE: i32 = 2;

/// The first square on the best path to `goal`.
pub(super) fn first_step(
    board: &Board,
    from: IVec2,
    goal: IVec2,
    abilities: &[Ability],
) -> Option<IVec2> {
    let length = |offset: IVec2| {
        STRAIGHT * offset.abs().max_element() + (DIAGONAL - STRAIGHT) * offset.abs().min_element()
    };
    let is_occupied =
        |at| at != goal && distance(from, at) <= OBSTACLE_RANGE && board.actor_at(at).is_some();
    let steps = |&square: &IVec2| {
        let open = Direction::around(square).filter(|&at| at == goal || board.suits(at, abilities));
        open.map(move |at| (at, length(at - square) + if is_occupied(at) { OCCUPIED } else { 0 }))
    };
    let (path, _) = astar(&from, steps, |&at| length(goal - at), |&at| at == goal)?;
    path.get(1).copied()
}
