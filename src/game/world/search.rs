//! Finding what is hidden nearby, and mapping what is out of sight.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Board, Map, Sight, Uids, grid_squares};
use crate::{
    game::{
        Direction, Mind, Monster, Rulebook,
        flow::{self, Call, Context, Found, Roller, Stage, Witness},
        perception::{KnownFeature, KnownSquare},
    },
    rules::{
        defs::Footing,
        engine::Given,
        lang::{Expr, Facts, Report},
        words::with_article,
    },
};

/// On a feature that has been neither found nor set off.
#[derive(Component, Debug, Serialize, Deserialize)]
pub(in crate::game) struct Hidden;

pub(in crate::game) fn search(world: &mut World, when: Expr, report: Report) {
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
        |is_door: bool| roller.roll(&when, &facts, &[(Given::Doors, is_door.into())]) != 0;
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
    let (targets, names): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    stage.report(
        report,
        Found { count: targets.len(), targets, thing: names.join(" and "), ..default() },
    );
}

/// Maps the ground, and the walls that bound it, for some columns and rows to each side.
pub(in crate::game) fn survey(world: &mut World, (across, down): (u8, u8), report: Report) {
    let learned = world.call(unmapped, IVec2::new(across.into(), down.into()));
    let count = learned.len();
    let mut map = world.resource_mut::<Map>();
    for (index, known) in learned {
        Arc::make_mut(&mut map.memory)[index] = Some(known);
    }
    world.call(
        |In((report, count)), mut stage: Stage| stage.report(report, Found { count, ..default() }),
        (report, count),
    );
}

fn unmapped(
    In(reach): In<IVec2>,
    rules: Res<Rulebook>,
    board: Board,
    witness: Witness,
    sight: Res<Sight>,
) -> Vec<(usize, KnownSquare)> {
    let is_open = |at| board.footing(at) != Footing::Solid;
    let near = grid_squares(reach * 2 + 1).map(|offset| sight.eye + offset - reach);
    let learn = |at| {
        let index = board.map.index(at)?;
        let known = board.map.memory.get(index)?.clone().unwrap_or_default();
        let feature = board
            .shown_feature_at(at)
            .map(|(uid, kind)| KnownFeature::of(&rules, kind, witness.feature(uid)));
        known
            .terrain
            .is_none()
            .then(|| (index, KnownSquare { terrain: board.map.terrain(at), feature, ..known }))
    };
    near.filter(|&at| is_open(at) || Direction::around(at).any(is_open)).filter_map(learn).collect()
}
