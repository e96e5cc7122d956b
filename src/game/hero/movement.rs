//! The hero's steps, and what they run into.

use bevy::prelude::*;

use super::intrinsics::Intrinsics;
use crate::{
    game::{
        Rulebook,
        action::Direction,
        event::{GameEvent, Narrator, Prompt, Showing},
        flow::{Agenda, Call, Change, Clock, Context, GameDice, Roller, Stage, Task, Witness},
        monster::{Mind, Monster, unmask},
        world::{Board, Hidden, Position, Sensed, Uid, Uids},
    },
    rules::{
        Tone, Verb,
        defs::{
            Ability, Barrier, EngineAnimation, EngineFormula, EngineMessage, EngineRule, Footing,
            Placeholder, Template,
        },
        eval::Effect,
        script::Script,
    },
};

pub(crate) fn step(world: &mut World, meant: Direction) {
    let (direction, ahead) = world.call(look_ahead, meant);
    let question = match ahead {
        Ahead::Monster(foe) => world.call(meet, (direction, foe)),
        Ahead::Bar(bar) => {
            let is_stopped = world.call(try_bar, (direction, bar));
            world.call(walk, (direction, is_stopped))
        }
        Ahead::Nothing => world.call(walk, (direction, false)),
    };
    if let Some(question) = question.filter(|_| direction == meant) {
        let prompt = Prompt::Confirm(question.sentence());
        world.resource_mut::<Agenda>().prompt = Some(prompt.clone());
        world.write_message(GameEvent::Asked(prompt));
    }
}

enum Ahead {
    Monster(Entity),
    Bar(Barrier),
    Nothing,
}

/// Which way the hero really goes, and what has to be dealt with there.
fn look_ahead(
    In(meant): In<Direction>,
    board: Board,
    hero: Single<(&Position, &Intrinsics)>,
    mut roller: Roller,
) -> (Direction, Ahead) {
    let (at, intrinsics) = *hero;
    let stumbles = intrinsics.can(Ability::Confused)
        && roller.formula(EngineFormula::Stumbles, &default(), &[]) != 0;
    let direction =
        if stumbles { roller.dice.one_of(&Direction::ALL).unwrap_or(meant) } else { meant };
    let to = at.square + direction.offset();
    let bar = || board.rules.features[board.feature_at(to)?.1].bars.clone().map(Ahead::Bar);
    (direction, board.actor_at(to).map(Ahead::Monster).or_else(bar).unwrap_or(Ahead::Nothing))
}

/// What the player should be asked before a step goes ahead.
type Question = Option<Template>;

fn meet(
    In((direction, foe)): In<(Direction, Entity)>,
    rules: Res<Rulebook>,
    clock: Res<Clock>,
    board: Board,
    mut monsters: Query<(&Uid, &Monster, &mut Mind, Option<&Sensed>)>,
    mut stage: Stage,
    mut commands: Commands,
) -> Question {
    let (from, to) = (stage.hero(), stage.hero() + direction.offset());

    let (&uid, monster, mut mind, sensed) = monsters.get_mut(foe).ok()?;
    let (def, seen) = (&rules.monsters[monster.kind], stage.glimpse(foe).is_some());
    let mut question = None;
    if mind.tame && board.suits(from, &def.abilities) && board.suits(to, &[]) {
        // Both move at once, so that no square is ever shared.
        commands.entity(foe).insert(board.map.place(from));
        commands.entity(board.actor_at(from)?).insert(board.map.place(to));
        stage.narrator.say_of(EngineMessage::Swapped, &stage.name(foe));
        stage.agenda.then(Task::Arrive(to));
    } else if mind.hidden && !seen {
        unmask(&mut mind, def, to, &mut stage);
    } else if seen || sensed.is_some_and(|sensed| sensed.until >= clock.turn) {
        stage.agenda.then(Task::Strike(uid));
        question = (seen && !mind.hostile)
            .then(|| rules.line(EngineMessage::AskAttack).fill(Placeholder::Thing, &def.name));
    } else {
        stage.narrator.say(EngineMessage::SomethingThere);
    }
    commands.entity(foe).insert_if(Sensed::by_touch(&clock, sensed), || !seen);
    stage.agenda.note(Change::Routine);
    stage.agenda.then(Task::SpendTurn);
    question
}

/// Returns whether it stops the hero.
fn try_bar(
    In((direction, bar)): In<(Direction, Barrier)>,
    rules: Res<Rulebook>,
    witness: Witness,
    mut narrator: Narrator,
) -> bool {
    let (hero, stops) = (
        witness.hero.at.square,
        bar.stops(&rules, witness.facts(Context::default()), direction.offset()),
    );
    if stops {
        let showing = |effect| Showing {
            source: hero + direction.offset(),
            ..Showing::on_hero(effect, hero, None)
        };
        bar.show.map(showing).into_iter().for_each(|it| narrator.emit(GameEvent::Shown(it)));
        narrator.emit(GameEvent::Said(bar.say, Tone::Bad));
    }
    stops
}

fn walk(
    In((direction, is_stopped)): In<(Direction, bool)>,
    board: Board,
    hero: Single<(&Position, &Intrinsics)>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
) -> Question {
    let (to, intrinsics) = (hero.0.square + direction.offset(), hero.1);
    if !is_stopped && !board.is_blocked(to) {
        agenda.then(Task::Arrive(to));
        agenda.then(Task::SpendTurn);
        return (!board.suits(to, intrinsics.abilities()))
            .then(|| board.rules.line(EngineMessage::AskWater));
    }
    // A roll has been made, so a confused hero's bump is not free.
    if intrinsics.can(Ability::Confused) {
        narrator.say(EngineMessage::Stumbled);
        agenda.then(Task::SpendTurn);
    }
    None
}

pub(crate) fn arrive(
    In(square): In<IVec2>,
    rules: Res<Rulebook>,
    board: Board,
    uids: Res<Uids>,
    hero: Single<(Entity, &Intrinsics)>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut commands: Commands,
) {
    let (hero, intrinsics) = *hero;
    commands.entity(hero).insert(board.map.place(square));
    if board.footing(square) == Footing::Water && !Ability::afloat(intrinsics.abilities()) {
        return agenda.then(Task::hook(EngineRule::HeroFallsIn, Context::default()));
    }
    if let Some((_, item)) = board.items_at(square).last() {
        narrator.say_of(EngineMessage::YouSee, &item.indefinite(&rules));
    }
    if let Some((feature, kind)) = board.feature_at(square) {
        if let Some(found) =
            uids.entity(feature).filter(|_| board.shown_feature_at(square).is_none())
        {
            commands.entity(found).remove::<Hidden>();
            agenda.note(Change::Scenery);
        }
        let context = Context { feature: Some(feature), source: Some(square), ..default() };
        agenda.then(Task::Run(Script::Feature(kind, Verb::Enter), context));
    }
}

/// The hero brings up the topmost thing that lay on the bottom.
pub(crate) fn climb_out(
    In(cause): In<String>,
    rules: Res<Rulebook>,
    board: Board,
    mut dice: ResMut<GameDice>,
    mut stage: Stage,
) {
    let shores: Vec<_> =
        Direction::around(stage.hero()).filter(|&at| board.is_free(at, &[])).collect();
    let Some(shore) = dice.one_of(&shores) else {
        return stage.agenda.then(Task::effect(Effect::Die { cause }, Context::default()));
    };
    if let Some((uid, item)) = board.items_at(stage.hero()).pop() {
        let showing = Showing::on_hero(
            EngineAnimation::Salvage.id(),
            stage.hero(),
            Some(item.sprite(&rules)),
        );
        stage.narrator.emit(GameEvent::Shown(showing));
        stage.narrator.say_of(EngineMessage::Salvaged, &item.indefinite(&rules));
        stage.agenda.then(Task::Stow(uid));
    }
    stage.narrator.say(EngineMessage::ClimbedOut);
    stage.agenda.then(Task::Arrive(shore));
}
