//! Rays and breath, which travel in straight lines and bounce.

use bevy::prelude::*;

use super::{board::Board, uid::Uid};
use crate::{
    game::{
        Rulebook,
        flow::{self, Call, Context, Found, Roller, Stage, Task},
        hero::Intrinsics,
        monster::{Mind, Monster},
    },
    rules::{
        defs::{Ability, EngineFormula, EngineRule},
        eval::{Beam, Facts},
    },
};

const LONGEST: i64 = 40;

pub(crate) fn fire(world: &mut World, beam: Beam) {
    let facts = flow::facts(world, Context::default());
    world.call(trace, (beam, facts));
}

/// A foe aims at the hero. The hero aims where the player chose, or else at themselves.
fn trace(
    In((beam, facts)): In<(Beam, Facts)>,
    rules: Res<Rulebook>,
    board: Board,
    hero: Single<&Intrinsics>,
    monsters: Query<(&Uid, &Monster, &Mind)>,
    mut roller: Roller,
    mut stage: Stage,
) {
    let on_hero = Context { value: Some(beam.damage), wagered: false, ..stage.focus.context };
    let blameless = stage.focus.foe.is_some();
    let aimed = stage.focus.direction.map(|direction| direction.offset());
    let mut at = if blameless { stage.source() } else { stage.hero() };
    let mut heading = aimed.unwrap_or((stage.hero() - at).signum());
    if heading == IVec2::ZERO {
        return stage.agenda.then(Task::rule(beam.you, on_hero));
    }
    let (source, mut path, mut hits) = (Some(at), Vec::new(), Vec::new());
    for _ in 0..roller.formula(EngineFormula::BeamRange, &facts, &[]).min(LONGEST) {
        if board.is_opaque(at + heading) {
            heading = bounce(&board, at, heading);
        }
        if board.is_opaque(at + heading) {
            break;
        }
        at += heading;
        path.extend(stage.sight.is_in_line(at).then_some(at));
        let Some(struck) = board.actor_at(at) else { continue };
        match monsters.get(struck) {
            Ok((_, monster, _))
                if rules.monsters[monster.kind].abilities.contains(&Ability::Reflects) =>
            {
                heading = -heading
            }
            Ok((&foe, _, mind)) => {
                let context =
                    Context { value: Some(beam.damage), blameless, ..Context::foe(foe, at) };
                hits.extend(
                    (!blameless && !mind.hostile)
                        .then(|| Task::hook(EngineRule::HeroProvokes, context)),
                );
                hits.extend((!blameless).then_some(Task::Rouse(foe)));
                hits.push(Task::rule(beam.foe, context));
            }
            Err(_) if hero.can(Ability::Reflects) => {
                heading = -heading;
                hits.push(Task::hook(EngineRule::HeroReflects, on_hero));
            }
            Err(_) => hits.push(Task::rule(beam.you, on_hero)),
        }
    }
    stage.show_with(beam.show, Found { targets: path, source, ..default() });
    hits.into_iter().for_each(|hit| stage.agenda.then(hit));
}

/// A slanting ray glances off a flat wall; any other comes straight back.
fn bounce(board: &Board, at: IVec2, heading: IVec2) -> IVec2 {
    let open = |offset: IVec2| offset != IVec2::ZERO && !board.is_opaque(at + offset);
    match (open(heading.with_y(0)), open(heading.with_x(0))) {
        (true, false) => heading.with_y(-heading.y),
        (false, true) => heading.with_x(-heading.x),
        _ => -heading,
    }
}
