//! The hero's steps, and what they run into.

use bevy::prelude::*;

use super::{Hero, Intrinsics};
use crate::{
    game::{
        Direction, GameEvent, Mind, Monster, Position, Prompt, Rulebook, Uid,
        event::Narrator,
        flow::{Agenda, Clock, Context, GameDice, Roller, Stage, Task},
        world::{Board, Sensed},
    },
    rules::{
        Verb,
        defs::{Ability, Footing, Script},
        engine::{Formula, Hook, Line},
        lang::{Blank, Effect},
    },
};

pub(in crate::game) fn step(
    In(direction): In<Direction>,
    rules: Res<Rulebook>,
    clock: Res<Clock>,
    board: Board,
    intrinsics: Single<&Intrinsics>,
    monsters: Query<(Entity, &Uid, &Monster, &Mind, Option<&Sensed>)>,
    mut roller: Roller,
    mut stage: Stage,
    mut commands: Commands,
) {
    let stumbles = intrinsics.can(Ability::Confused)
        && roller.formula(Formula::Stumbles, &default(), &[]) != 0;
    let direction =
        if stumbles { roller.dice.one_of(&Direction::ALL).unwrap_or(direction) } else { direction };
    let to = stage.hero() + direction.offset();
    let mut question = None;
    if let Some((foe, &uid, monster, mind, sensed)) =
        board.actor_at(to).and_then(|foe| monsters.get(foe).ok())
    {
        let seen = stage.glimpse(foe).is_some();
        if seen || sensed.is_some_and(|sensed| sensed.until >= clock.turn) {
            stage.agenda.then(Task::Strike(uid));
        } else {
            stage.narrator.say(Line::SomethingThere);
        }
        commands.entity(foe).insert_if(Sensed::by_touch(&clock, sensed), || !seen);
        if seen && !mind.hostile {
            question = Some(
                rules.line(Line::AskAttack).fill(Blank::Thing, &rules.monsters[monster.kind].name),
            );
        }
    } else if board.is_blocked(to) {
        // A roll has been made, so a confused hero's bump is not free.
        if !intrinsics.can(Ability::Confused) {
            return;
        }
        stage.narrator.say(Line::Stumbled);
    } else {
        stage.agenda.then(Task::Arrive(to));
        question = (!board.suits(to, intrinsics.abilities())).then(|| rules.line(Line::AskWater));
    }
    stage.agenda.then(Task::SpendTurn);
    if let Some(question) = question.filter(|_| !stumbles) {
        let prompt = Prompt::Confirm(question.sentence());
        stage.agenda.prompt = Some(prompt.clone());
        stage.narrator.emit(GameEvent::Asked(prompt));
    }
}

pub(in crate::game) fn arrive(
    In(square): In<IVec2>,
    rules: Res<Rulebook>,
    board: Board,
    hero: Single<(Entity, &Intrinsics)>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut commands: Commands,
) {
    let (hero, intrinsics) = *hero;
    commands.entity(hero).insert(board.map.place(square));
    if board.footing(square) == Footing::Water && !Ability::afloat(intrinsics.abilities()) {
        return agenda.then(Task::hook(Hook::HeroFallsIn, Context::default()));
    }
    if let Some((_, item)) = board.items_at(square).last() {
        narrator.say_of(Line::YouSee, &item.indefinite(&rules));
    }
    if let Some((feature, kind)) = board.feature_at(square) {
        let context = Context { feature: Some(feature), source: Some(square), ..default() };
        agenda.then(Task::Run(Script::Feature(kind, Verb::Enter), context));
    }
}

pub(in crate::game) fn climb_out(
    In(cause): In<String>,
    board: Board,
    hero: Single<&Position, With<Hero>>,
    mut dice: ResMut<GameDice>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
) {
    let shores: Vec<_> =
        Direction::around(hero.square).filter(|&at| board.is_free(at, &[])).collect();
    match dice.one_of(&shores) {
        Some(shore) => {
            narrator.say(Line::ClimbedOut);
            agenda.then(Task::Arrive(shore));
        }
        None => agenda.then(Task::effect(Effect::Die { cause }, Context::default())),
    }
}
