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
///
/// Of equally good first squares it takes the earliest in `Direction::ALL`, so that no game depends on the order of
/// the search. A replay in format 1 did depend on it, and plays without `breaks_ties`.
pub(super) fn first_step(
    board: &Board,
    from: IVec2,
    goal: IVec2,
    abilities: &[Ability],
    breaks_ties: bool,
) -> Option<IVec2> {
    let length = |offset: IVec2| {
        STRAIGHT * offset.abs().max_element() + (DIAGONAL - STRAIGHT) * offset.abs().min_element()
    };
    let is_occupied =
        |at| at != goal && distance(from, at) <= OBSTACLE_RANGE && board.actor_at(at).is_some();
    // The preference is less than one unit of cost.
    let unit = Direction::ALL.len() as i32;
    let steps = |&square: &IVec2| {
        let open = Direction::around(square)
            .zip(0..)
            .filter(|&(at, _)| at == goal || board.suits(at, abilities));
        open.map(move |(at, preference)| {
            let cost = length(at - square) + if is_occupied(at) { OCCUPIED } else { 0 };
            (at, cost * unit + if breaks_ties && square == from { preference } else { 0 })
        })
    };
    let (path, _) = astar(&from, steps, |&at| length(goal - at) * unit, |&at| at == goal)?;
    path.get(1).copied()
}
