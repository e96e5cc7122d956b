//! Finding what is hidden nearby, and mapping what is out of sight.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{board::Board, grid::grid_squares, map::Map, memory::Memory, sight::Sight, uid::Uids};
use crate::{
    game::{
        Rulebook,
        action::Direction,
        flow::{self, Call, Change, Context, Found, Roller, Stage},
        monster::{Mind, Monster},
        perception::KnownFeature,
    },
    rules::{
        defs::{Expr, Footing, FormulaInput, Report},
        eval::Facts,
        text::with_article,
    },
};

/// On a feature that has been neither found nor set off.
#[derive(Component, Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hidden;

pub(crate) fn search(world: &mut World, when: Expr, report: Report) {
    let facts = flow::facts(world, Context::default());
    world.call(search_around, (when, report, facts));
}

fn search_around(
    In((when, report, facts)): In<(Expr, Report, Facts)>,
    rules: Res<Rulebook>,
    uids: Res<Uids>,
    board: Board,
    mut monsters: Query<(&Monster, &mut Mind)>,
    mut roller: Roller,
    mut stage: Stage,
    mut commands: Commands,
) {
    let mut found = Vec::new();
    let mut finds =
        |is_door: bool| roller.roll(&when, &facts, &[(FormulaInput::Doors, is_door.into())]) != 0;
    for at in Direction::around(stage.hero()) {
        if let Some(truth) = board.map.terrain(at).and_then(|id| rules.terrains[id].conceals)
            && finds(true)
        {
            commands
                .queue(move |world: &mut World| world.resource_mut::<Map>().set_terrain(at, truth));
            found.push((at, with_article(&rules.terrains[truth].name)));
        }
        if let Some((uid, kind)) = board.feature_at(at)
            && board.shown_feature_at(at).is_none()
            && let Some(feature) = uids.entity(uid)
            && finds(false)
        {
            commands.entity(feature).remove::<Hidden>();
            found.push((at, with_article(&rules.features[kind].name)));
        }
        if let Some((monster, mut mind)) =
            board.actor_at(at).and_then(|it| monsters.get_mut(it).ok())
            && mind.hidden
            && finds(false)
        {
            mind.hidden = false;
            found.push((at, rules.monsters[monster.kind].indefinite()));
        }
    }
    if !found.is_empty() {
        stage.agenda.note(Change::Scenery);
    }
    let (targets, names): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    stage.report(
        report,
        Found { count: targets.len(), targets, thing: names.join(" and "), ..default() },
    );
}

/// Maps the ground, and the walls that bound it, for some columns and rows to each side.
pub(crate) fn survey(
    In(((across, down), report)): In<((u8, u8), Report)>,
    rules: Res<Rulebook>,
    board: Board,
    sight: Res<Sight>,
    mut memory: ResMut<Memory>,
    mut commands: Commands,
) {
    let (reach, mut count) = (IVec2::new(across.into(), down.into()), 0);
    let is_open = |at| board.footing(at) != Footing::Solid;
    let near = grid_squares(reach * 2 + 1).map(|offset| sight.eye() + offset - reach);
    for at in near.filter(|&at| is_open(at) || Direction::around(at).any(is_open)) {
        let Some(known) = memory.of_square(board.map.size, at).filter(|it| it.terrain.is_none())
        else {
            continue;
        };
        known.feature = board.shown_feature_at(at).map(|feature| KnownFeature::of(&rules, feature));
        (known.terrain, count) = (board.map.terrain(at), count + 1);
    }
    let announce =
        |In((report, count)), mut stage: Stage| stage.report(report, Found { count, ..default() });
    commands.run_system_cached_with(announce, (report, count));
}
