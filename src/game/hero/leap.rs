//! Getting about without walking: teleporting and jumping.

use bevy::prelude::*;
use pathfinding::prelude::bfs_reach;

use super::intrinsics::Intrinsics;
use crate::{
    game::{
        action::{Answer, Direction},
        event::Prompt,
        flow::{self, Asker, Call, Context, Found, GameDice, Roller, Stage, Task},
        world::{Board, distance},
    },
    rules::{
        defs::{EngineMessage, Expr, FormulaInput, Report},
        eval::{Effect, Facts},
    },
};

const LONGEST_JUMP: i32 = 8;

fn ask_where(
    asker: &Asker,
    stage: &mut Stage,
    options: Vec<IVec2>,
    again: impl FnOnce() -> Effect,
) -> Option<Answer> {
    if stage.agenda.answer.is_none() {
        stage.narrator.say(EngineMessage::AskWhere);
    }
    asker.ask(stage, Prompt::Square(options), again)
}

fn land(stage: &mut Stage, report: Report, square: IVec2) {
    let source = Some(stage.hero());
    stage.report(report, Found { count: 1, targets: vec![square], source, ..default() });
    stage.agenda.then(Task::Arrive(square));
}

/// A hero who picks a square that is not free, or none, lands where chance takes them.
pub(crate) fn teleport(
    In((choose, report)): In<(bool, Report)>,
    board: Board,
    intrinsics: Single<&Intrinsics>,
    asker: Asker,
    mut dice: ResMut<GameDice>,
    mut stage: Stage,
) {
    let again = || Effect::Teleport { choose, report: report.clone() };
    let answer =
        if choose { ask_where(&asker, &mut stage, Vec::new(), again) } else { Some(Answer::No) };
    let landing = match answer {
        None => return,
        Some(Answer::Square(square))
            if square == stage.hero() || board.is_free(square, intrinsics.abilities()) =>
        {
            Some(square)
        }
        Some(_) => dice.one_of(&landings(&board, stage.hero())),
    };
    match landing {
        Some(square) => land(&mut stage, report, square),
        None => stage.report(report, Found::default()),
    }
}

/// Chance strands nobody in a sealed room or on an island, unless there is nowhere else to go.
fn landings(board: &Board, from: IVec2) -> Vec<IVec2> {
    let steps = |&square: &IVec2| Direction::around(square).filter(|&at| board.suits(at, &[]));
    let is_free = |&at: &IVec2| board.is_free(at, &[]);
    let walkable: Vec<_> = bfs_reach(from, steps).filter(is_free).collect();
    if walkable.is_empty() { board.map.squares().filter(is_free).collect() } else { walkable }
}

pub(crate) fn jump(world: &mut World, when: Expr, report: Report) {
    let facts = flow::facts(world, Context::default());
    world.call(pick_landing, (when, report, facts));
}

/// Backing out costs no turn.
fn pick_landing(
    In((when, report, facts)): In<(Expr, Report, Facts)>,
    board: Board,
    intrinsics: Single<&Intrinsics>,
    asker: Asker,
    mut roller: Roller,
    mut stage: Stage,
) {
    let hero = stage.hero();
    let near = board
        .map
        .squares()
        .filter(|&at| distance(at, hero) <= LONGEST_JUMP && stage.sight.sees(at));
    // Ruling out a square for a monster that the hero cannot see would give it away.
    let seems_free = |&at: &IVec2| {
        at != hero
            && board.suits(at, intrinsics.abilities())
            && board.actor_at(at).and_then(|it| stage.glimpse(it)).is_none()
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
        stage.agenda.abandon();
        return stage.report(report, Found::default());
    }
    match ask_where(&asker, &mut stage, options, || Effect::Jump(when.clone(), report.clone())) {
        Some(Answer::Square(square)) if board.actor_at(square).is_none() => {
            land(&mut stage, report, square)
        }
        Some(Answer::Square(_)) => stage.narrator.say(EngineMessage::SomethingThere),
        Some(_) => stage.agenda.abandon(),
        None => {}
    }
}
