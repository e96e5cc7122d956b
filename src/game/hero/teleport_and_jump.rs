//! Getting about without walking: teleporting and jumping.

use bevy::prelude::*;
use pathfinding::prelude::bfs_reach;

use crate::{
    game::{
        actions::{Answer, Prompt},
        agenda::{EffectResult, FormulaRoller, GameDice, Task},
        effect_context::EffectContext,
        events::Movement,
        grid::{Direction, distance},
        intrinsics::Intrinsics,
        new_game::NewGame,
        world::Board,
    },
    rules::{
        defs::{EngineMessage, Expr, FormulaInput, Report},
        eval::{Effect, Facts},
    },
};

const LONGEST_JUMP: i32 = 8;

fn ask_where(
    game: &NewGame,
    cx: &mut EffectContext,
    options: Vec<IVec2>,
    again: impl FnOnce() -> Effect,
) -> Option<Answer> {
    if cx.agenda.answer.is_none() {
        cx.narrator.say(EngineMessage::AskWhere);
    }
    cx.ask(game, Prompt::Square(options), again)
}

fn land(cx: &mut EffectContext, report: Report, square: IVec2, how: Movement) {
    let (source, mover) = (Some(cx.hero()), Some(cx.narrator.hero_uid()));
    cx.report(report, EffectResult { count: 1, targets: vec![square], source, mover, ..default() });
    cx.agenda.then(Task::Land(square, how));
}

/// Teleports the hero. If the player picks no square, or one that is not free, the hero lands at random.
pub(crate) fn teleport(
    In((choose, report)): In<(bool, Report)>,
    board: Board,
    intrinsics: Single<&Intrinsics>,
    game: Res<NewGame>,
    mut dice: ResMut<GameDice>,
    mut cx: EffectContext,
) {
    let again = || Effect::Teleport { choose, report: report.clone() };
    let answer =
        if choose { ask_where(&game, &mut cx, Vec::new(), again) } else { Some(Answer::No) };
    let landing = match answer {
        None => return,
        Some(Answer::Square(square))
            if square == cx.hero() || board.is_free(square, intrinsics.abilities()) =>
        {
            Some(square)
        }
        Some(_) => dice.one_of(&landings(&board, cx.hero())),
    };
    match landing {
        Some(square) => land(&mut cx, report, square, Movement::Teleport),
        None => cx.report(report, EffectResult::default()),
    }
}

/// The squares for a random teleport. It strands nobody in a sealed room or on an island, unless there is
/// nowhere else to go.
fn landings(board: &Board, from: IVec2) -> Vec<IVec2> {
    let steps = |&square: &IVec2| Direction::around(square).filter(|&at| board.suits(at, &[]));
    let is_free = |&at: &IVec2| board.is_free(at, &[]);
    let walkable: Vec<_> = bfs_reach(from, steps).filter(is_free).collect();
    if walkable.is_empty() { board.map.squares().filter(is_free).collect() } else { walkable }
}

/// Asks the player where to jump, and moves the hero there. Cancelling costs no turn.
pub(crate) fn jump(
    In(((when, report), facts)): In<((Expr, Report), Facts)>,
    board: Board,
    intrinsics: Single<&Intrinsics>,
    game: Res<NewGame>,
    mut roller: FormulaRoller,
    mut cx: EffectContext,
) {
    let hero = cx.hero();
    let near =
        board.map.squares().filter(|&at| distance(at, hero) <= LONGEST_JUMP && cx.sight.sees(at));
    // Ruling out a square for a monster that the hero cannot see would give it away.
    let seems_free = |&at: &IVec2| {
        at != hero
            && board.suits(at, intrinsics.abilities())
            && board.actor_at(at).and_then(|it| cx.visible_sprite(it)).is_none()
    };
    let in_range = |at: &IVec2| {
        roller.roll(
            &when,
            &facts,
            &[(FormulaInput::X, (at.x - hero.x).into()), (FormulaInput::Y, (at.y - hero.y).into())],
        ) != 0
    };
    let options: Vec<_> = near.filter(seems_free).filter(in_range).collect();
    if options.is_empty() {
        cx.agenda.abandon();
        return cx.report(report, EffectResult::default());
    }
    match ask_where(&game, &mut cx, options, || Effect::Jump(when.clone(), report.clone())) {
        Some(Answer::Square(square)) if board.actor_at(square).is_none() => {
            land(&mut cx, report, square, Movement::Jump)
        }
        Some(Answer::Square(_)) => cx.narrator.say(EngineMessage::SomethingThere),
        Some(_) => cx.agenda.abandon(),
        None => {}
    }
}
