//! Rays and breath, which travel in straight lines and bounce.

use bevy::prelude::*;

use super::{
    agenda::{EffectResult, FormulaRoller, RuleContext, Task},
    effect_context::EffectContext,
    intrinsics::Intrinsics,
    world::{Board, Mind, Monster, Rulebook, Uid},
};
use crate::rules::{
    defs::{Ability, EngineFormula, EngineRule},
    eval::{Beam, Facts},
};

/// The most squares that a beam can travel.
const LONGEST: i64 = 40;

/// Fires a beam. A foe aims at the hero. The hero aims where the player chose, or else at themselves.
pub(crate) fn fire(
    In((beam, facts)): In<(Beam, Facts)>,
    rules: Res<Rulebook>,
    board: Board,
    hero: Single<&Intrinsics>,
    monsters: Query<(&Uid, &Monster, &Mind)>,
    mut roller: FormulaRoller,
    mut cx: EffectContext,
) {
    let on_hero =
        RuleContext { value: Some(beam.damage), records_outcomes: false, ..cx.current.context };
    let is_not_the_heros_doing = cx.current.foe.is_some();
    let aimed = cx.current.direction.map(|direction| direction.offset());
    let mut at = if is_not_the_heros_doing { cx.source() } else { cx.hero() };
    let mut heading = aimed.unwrap_or((cx.hero() - at).signum());
    if heading == IVec2::ZERO {
        return cx.agenda.then(Task::rule(beam.you, on_hero));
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
        path.extend(cx.sight.is_in_line(at).then_some(at));
        let Some(struck) = board.actor_at(at) else { continue };
        match monsters.get(struck) {
            Ok((_, monster, _))
                if rules.monsters[monster.kind].abilities.contains(&Ability::Reflects) =>
            {
                heading = -heading
            }
            Ok((&foe, _, mind)) => {
                let context = RuleContext {
                    value: Some(beam.damage),
                    is_not_the_heros_doing,
                    ..RuleContext::foe(foe, at)
                };
                hits.extend(
                    (!is_not_the_heros_doing && !mind.hostile)
                        .then(|| Task::engine_rule(EngineRule::HeroProvokes, context)),
                );
                hits.extend((!is_not_the_heros_doing).then_some(Task::Rouse(foe)));
                hits.push(Task::rule(beam.foe, context));
            }
            Err(_) if hero.can(Ability::Reflects) => {
                heading = -heading;
                hits.push(Task::engine_rule(EngineRule::HeroReflects, on_hero));
            }
            Err(_) => hits.push(Task::rule(beam.you, on_hero)),
        }
    }
    cx.animate_result(beam.show, EffectResult { targets: path, source, ..default() });
    // Whoever fired it is hit last, so that they are still there to be blamed.
    let is_on_the_firer = |hit: &Task| matches!(hit, Task::Run(_, context) if context.is_not_the_heros_doing && context.foe == on_hero.foe);
    hits.sort_by_key(is_on_the_firer);
    hits.into_iter().for_each(|hit| cx.agenda.then(hit));
}

/// The heading after hitting a wall. A diagonal ray glances off a flat wall; any other comes straight back.
fn bounce(board: &Board, at: IVec2, heading: IVec2) -> IVec2 {
    let open = |offset: IVec2| offset != IVec2::ZERO && !board.is_opaque(at + offset);
    match (open(heading.with_y(0)), open(heading.with_x(0))) {
        (true, false) => heading.with_y(-heading.y),
        (false, true) => heading.with_x(-heading.x),
        _ => -heading,
    }
}
