//! Floods, and what becomes of whatever was on a flooded square.

use bevy::prelude::*;

use super::{
    board::Board,
    grid::distance,
    map::Map,
    shadowcast::field_of_view,
    uid::{Uid, Uids},
};
use crate::{
    game::{
        Rulebook,
        flow::{self, Call, Context, Focus, Found, Roller, Stage, Task},
        monster::Monster,
    },
    rules::{
        defs::{Ability, Flood, Footing, FormulaInput},
        eval::Facts,
    },
};

pub(crate) fn flood(world: &mut World, flood: Flood) {
    let facts = flow::facts(world, world.resource::<Focus>().context);
    let squares = world.call(choose_squares, (flood.clone(), facts));
    let mut map = world.resource_mut::<Map>();
    squares.iter().for_each(|&square| map.set_terrain(square, flood.terrain));
    world.call(settle_squares, (flood, squares));
}

/// Nearest first, so that the flood is seen to spread.
fn choose_squares(
    In((flood, facts)): In<(Flood, Facts)>,
    rules: Res<Rulebook>,
    board: Board,
    stage: Stage,
    mut roller: Roller,
) -> Vec<IVec2> {
    let centre = stage.source();
    let terrain = |square| board.map.terrain(square).map(|terrain| &rules.terrains[terrain]);
    let range =
        flood.reach.iter().map(|&reach| usize::from(reach)).fold(flood.reach.len(), usize::max);
    let is_liable = |&square: &IVec2| {
        let gap = (square - centre).abs();
        flood.reach.get(gap.y as usize).is_some_and(|&reach| gap.x <= reach.into())
            && square != stage.hero()
            && terrain(square).is_some_and(|def| def.floods)
            && board.feature_at(square).is_none_or(|(_, kind)| rules.features[kind].washes_away)
    };
    let in_line =
        field_of_view(board.map.size, centre, range as i32, |square| board.is_opaque(square));
    let doors: Vec<_> = board.map.squares_of(|id| rules.terrains[id].door).collect();
    let mut squares: Vec<_> = in_line.iter().filter(is_liable).collect();
    squares.sort_by_cached_key(|square| square.distance_squared(centre));
    squares.retain(|&square| {
        let doors = doors.iter().filter(|&&door| distance(door, square) == 1).count();
        let given = [
            (FormulaInput::X, square.x.into()),
            (FormulaInput::Y, square.y.into()),
            (FormulaInput::Distance, distance(centre, square).into()),
            (FormulaInput::Doors, doors as i64),
        ];
        roller.roll(&flood.when, &facts, &given) != 0
    });
    squares
}

fn settle_squares(
    In((flood, squares)): In<(Flood, Vec<IVec2>)>,
    rules: Res<Rulebook>,
    uids: Res<Uids>,
    board: Board,
    monsters: Query<(&Uid, &Monster)>,
    mut stage: Stage,
    mut commands: Commands,
) {
    let targets = squares.iter().copied().filter(|&square| stage.sight.sees(square)).collect();
    stage.report(flood.report, Found { count: squares.len(), targets, ..default() });
    for square in squares {
        if let Some(feature) = board.feature_at(square).and_then(|(uid, _)| uids.entity(uid)) {
            commands.entity(feature).despawn();
        }
        for (item, _) in board.items_at(square) {
            stage.agenda.then(Task::rule(flood.wets, Context::in_passing(item)));
        }
        if let Some((&uid, monster)) =
            board.actor_at(square).and_then(|actor| monsters.get(actor).ok())
            && board.footing(square) == Footing::Water
            && !Ability::afloat(&rules.monsters[monster.kind].abilities)
        {
            stage.agenda.then(Task::Drown(uid));
        }
    }
}
