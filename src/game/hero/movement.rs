//! The hero's steps, and what they run into.

use bevy::prelude::*;

use super::Intrinsics;
use crate::{
    game::{
        Direction, GameEvent, Mind, Monster, Prompt, Rulebook, Showing, Uid,
        event::Narrator,
        flow::{Agenda, Call, Clock, Context, GameDice, Roller, Stage, Task, Witness},
        monster::unmask,
        world::{Board, Hidden, Sensed, Uids},
    },
    rules::{
        Tone, Verb,
        defs::{Ability, Footing, Script},
        engine::{Cue, Formula, Hook, Line},
        lang::{Blank, Effect, Template},
    },
};

pub(in crate::game) fn step(world: &mut World, meant: Direction) {
    let direction = world.call(stagger, meant);
    let question = match world.call(meet, direction) {
        Some(question) => question,
        None => world.call(walk, direction),
    };
    if let Some(question) = question.filter(|_| direction == meant) {
        let prompt = Prompt::Confirm(question.sentence());
        world.resource_mut::<Agenda>().prompt = Some(prompt.clone());
        world.write_message(GameEvent::Asked(prompt));
    }
}

fn stagger(
    In(meant): In<Direction>,
    intrinsics: Single<&Intrinsics>,
    mut roller: Roller,
) -> Direction {
    let stumbles = intrinsics.can(Ability::Confused)
        && roller.formula(Formula::Stumbles, &default(), &[]) != 0;
    if stumbles { roller.dice.one_of(&Direction::ALL).unwrap_or(meant) } else { meant }
}

/// What the player should be asked before a step goes ahead.
type Question = Option<Template>;

/// Deals with the monster in that direction, if there is one.
fn meet(
    In(direction): In<Direction>,
    rules: Res<Rulebook>,
    clock: Res<Clock>,
    board: Board,
    mut monsters: Query<(&Uid, &Monster, &mut Mind, Option<&Sensed>)>,
    mut stage: Stage,
    mut commands: Commands,
) -> Option<Question> {
    let (from, to) = (stage.hero(), stage.hero() + direction.offset());
    let foe = board.actor_at(to)?;
    let (&uid, monster, mut mind, sensed) = monsters.get_mut(foe).ok()?;
    let (def, seen) = (&rules.monsters[monster.kind], stage.glimpse(foe).is_some());
    let mut question = None;
    if mind.tame && board.suits(from, &def.abilities) && board.suits(to, &[]) {
        // Both move at once, so that no square is ever shared.
        commands.entity(foe).insert(board.map.place(from));
        commands.entity(board.actor_at(from)?).insert(board.map.place(to));
        stage.narrator.say_of(Line::Swapped, &stage.name(foe));
        stage.agenda.then(Task::Arrive(to));
    } else if mind.hidden && !seen {
        unmask(&mut mind, def, to, &mut stage);
    } else if seen || sensed.is_some_and(|sensed| sensed.until >= clock.turn) {
        stage.agenda.then(Task::Strike(uid));
        question = (seen && !mind.hostile)
            .then(|| rules.line(Line::AskAttack).fill(Blank::Thing, &def.name));
    } else {
        stage.narrator.say(Line::SomethingThere);
    }
    commands.entity(foe).insert_if(Sensed::by_touch(&clock, sensed), || !seen);
    stage.agenda.then(Task::SpendTurn);
    Some(question)
}

fn walk(
    In(direction): In<Direction>,
    witness: Witness,
    rules: Res<Rulebook>,
    board: Board,
    intrinsics: Single<&Intrinsics>,
    mut stage: Stage,
) -> Question {
    let to = stage.hero() + direction.offset();

    let bar = board.feature_at(to).and_then(|(_, kind)| rules.features[kind].bars.as_ref());
    if let Some(bar) =
        bar.filter(|bar| bar.stops(&rules, witness.facts(Context::default()), direction.offset()))
    {
        let showing =
            |effect| Showing { source: to, ..Showing::on_hero(effect, stage.hero(), None) };
        bar.show.map(showing).into_iter().for_each(|it| stage.narrator.emit(GameEvent::Shown(it)));
        stage.narrator.emit(GameEvent::Said(bar.say.clone(), Tone::Bad));
    } else if !board.is_blocked(to) {
        stage.agenda.then(Task::Arrive(to));
        stage.agenda.then(Task::SpendTurn);
        return (!board.suits(to, intrinsics.abilities())).then(|| rules.line(Line::AskWater));
    }
    // A roll has been made, so a confused hero's bump is not free.
    if intrinsics.can(Ability::Confused) {
        stage.narrator.say(Line::Stumbled);
        stage.agenda.then(Task::SpendTurn);
    }
    None
}

pub(in crate::game) fn arrive(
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
        return agenda.then(Task::hook(Hook::HeroFallsIn, Context::default()));
    }
    if let Some((_, item)) = board.items_at(square).last() {
        narrator.say_of(Line::YouSee, &item.indefinite(&rules));
    }
    if let Some((feature, kind)) = board.feature_at(square) {
        if let Some(found) = uids.entity(feature) {
            commands.entity(found).remove::<Hidden>();
        }
        let context = Context { feature: Some(feature), source: Some(square), ..default() };
        agenda.then(Task::Run(Script::Feature(kind, Verb::Enter), context));
    }
}

/// The hero brings up the topmost thing that lay on the bottom.
pub(in crate::game) fn climb_out(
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
        let showing = Showing::on_hero(Cue::Salvage.id(), stage.hero(), Some(item.sprite(&rules)));
        stage.narrator.emit(GameEvent::Shown(showing));
        stage.narrator.say_of(Line::Salvaged, &item.indefinite(&rules));
        stage.agenda.then(Task::Stow(uid));
    }
    stage.narrator.say(Line::ClimbedOut);
    stage.agenda.then(Task::Arrive(shore));
}
