//! The `Flood` step: a gush turns squares into pools. `view::world::pools` draws and animates them.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{EffectResult, FormulaRoller, RuleContext, Task},
        effect_context::EffectContext,
        grid::{distance, field_of_view},
        items::Items,
        world::{Board, Map, UidIndex},
    },
    rules::{
        defs::{Flood, FormulaInput},
        eval::Facts,
    },
};

/// Floods squares round the fountain. Features there wash away, and items get wet. `ground.rs` sees to monsters.
pub(crate) fn flood(
    In((flood, facts)): In<(Flood, Facts)>,
    uids: Res<UidIndex>,
    board: Board,
    items: Items,
    mut roller: FormulaRoller,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    let squares = choose_squares(&flood, &facts, &board, &cx, &mut roller);
    let targets = squares.iter().copied().filter(|&square| cx.sight.sees(square)).collect();
    cx.report(flood.report, EffectResult { count: squares.len(), targets, ..default() });
    for &square in &squares {
        if let Some(feature) = board.feature_at(square).and_then(|(uid, _)| uids.entity(uid)) {
            commands.entity(feature).despawn();
        }
        for (item, _) in items.lying_at(&board, square) {
            cx.agenda.then(Task::rule(flood.wets, RuleContext::quietly_for_item(item)));
        }
    }
    commands.queue(move |world: &mut World| {
        let mut map = world.resource_mut::<Map>();
        squares.into_iter().for_each(|square| map.set_terrain(square, flood.terrain));
    });
}

/// Chooses the squares to flood, nearest first, so that the flood is seen to spread.
fn choose_squares(
    flood: &Flood,
    facts: &Facts,
    board: &Board,
    cx: &EffectContext,
    roller: &mut FormulaRoller,
) -> Vec<IVec2> {
    let rules = &board.rules;
    let centre = cx.source();
    let terrain = |square| board.map.terrain(square).map(|terrain| &rules.terrains[terrain]);
    let range =
        flood.reach.iter().map(|&reach| usize::from(reach)).fold(flood.reach.len(), usize::max);
    let is_liable = |&square: &IVec2| {
        let gap = (square - centre).abs();
        flood.reach.get(gap.y as usize).is_some_and(|&reach| gap.x <= reach.into())
            && square != cx.hero()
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
        roller.roll(&flood.when, facts, &given) != 0
    });
    squares
}
