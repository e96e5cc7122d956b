//! How the hero walks, and what they run into.

use bevy::prelude::*;

use crate::{
    game::{
        actions::Prompt,
        agenda::{Agenda, CallSystem, ChangeExtent, FormulaRoller, GameDice, RuleContext, Task},
        effect_context::EffectContext,
        events::{
            ActorEventKind, AnchorPoint, Animation, GameEvent, HeroNarrator, Movement, Narrator,
        },
        grid::Direction,
        ground::fall_if_over_water,
        intrinsics::Intrinsics,
        items::Items,
        monster::unmask,
        scripts::FactsQuery,
        world::{Board, Clock, Hidden, Mind, Monster, Position, Rulebook, Sensed, Uid},
    },
    rules::{
        Tone,
        defs::{
            Ability, Barrier, EngineAnimation, EngineFormula, EngineMessage, EngineRule, Hook,
            Placeholder, Template,
        },
        eval::Effect,
        script_id::ScriptId,
    },
};

pub(crate) fn step(world: &mut World, meant: Direction) {
    let (direction, ahead) = world.call(look_ahead, meant);
    let question = match ahead {
        Ahead::Monster(foe) => world.call(meet, (direction, foe)),
        Ahead::Bar(bar) => {
            let is_stopped = world.call(barrier_stops_hero, (direction, bar));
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

/// What is on the square that the hero is moving to: a monster, a feature that may bar the way, or neither.
enum Ahead {
    Monster(Entity),
    Bar(Barrier),
    Nothing,
}

/// The direction in which the hero really moves (confusion may change it), and what is there.
fn look_ahead(
    In(meant): In<Direction>,
    board: Board,
    hero: Single<(&Position, &Intrinsics)>,
    mut roller: FormulaRoller,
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

/// A yes-or-no question to ask before a move goes ahead, if one is needed, as before walking into water.
type Question = Option<Template>;

fn meet(
    In((direction, foe)): In<(Direction, Entity)>,
    rules: Res<Rulebook>,
    clock: Res<Clock>,
    board: Board,
    mut monsters: Query<(&Uid, &Monster, &mut Mind, Option<&Sensed>)>,
    mut cx: EffectContext,
    mut commands: Commands,
) -> Question {
    let (from, to) = (cx.hero(), cx.hero() + direction.offset());

    let (&uid, monster, mut mind, sensed) = monsters.get_mut(foe).ok()?;
    let (def, seen) = (&rules.monsters[monster.kind], cx.visible_sprite(foe).is_some());
    let mut question = None;
    if mind.tame && board.suits(from, &def.abilities) && board.suits(to, &[]) {
        // Both move at once, so that no square is ever shared.
        commands.entity(foe).insert(board.map.place(from));
        commands.entity(board.actor_at(from)?).insert(board.map.place(to));
        let name = cx.name(foe);
        cx.narrator.say_of(EngineMessage::Swapped, &name);
        cx.narrator.tell(uid, from, ActorEventKind::Moved(to, Movement::Step));
        cx.narrator.tell_of_hero_at(to, ActorEventKind::Moved(from, Movement::Step));
        cx.agenda.then(Task::Arrive(to));
    } else if mind.hidden && !seen {
        unmask(&mut mind, def, to, &mut cx);
    } else if seen || sensed.is_some_and(|sensed| sensed.until >= clock.turn) {
        cx.agenda.then(Task::Strike(uid));
        question = (seen && !mind.hostile)
            .then(|| rules.line(EngineMessage::AskAttack).fill(Placeholder::Thing, &def.name));
    } else {
        cx.narrator.say(EngineMessage::SomethingThere);
    }
    commands.entity(foe).insert_if(Sensed::by_touch(&clock, sensed), || !seen);
    cx.agenda.note(ChangeExtent::Routine);
    cx.agenda.then(Task::SpendTurn);
    question
}

/// Returns whether the barrier stops the hero.
fn barrier_stops_hero(
    In((direction, bar)): In<(Direction, Barrier)>,
    rules: Res<Rulebook>,
    facts_query: FactsQuery,
    mut narrator: HeroNarrator,
) -> bool {
    let stops = bar.stops(&rules, facts_query.facts(RuleContext::default()), direction.offset());
    if stops {
        let hero = narrator.hero();
        let source = AnchorPoint { square: hero.square + direction.offset(), actor: None };
        bar.show
            .into_iter()
            .for_each(|id| narrator.animate(Animation { source, ..Animation::on(id, hero) }));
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
    // The dice have been rolled, so a confused hero's bump costs a turn.
    if intrinsics.can(Ability::Confused) {
        narrator.say(EngineMessage::Stumbled);
        agenda.then(Task::SpendTurn);
    }
    None
}

/// Puts the hero on a square, where they fall in, or else see what lies there and set off any trap.
pub(crate) fn arrive(
    In((square, how)): In<(IVec2, Movement)>,
    board: Board,
    items: Items,
    hero: Single<(Entity, &Position, &Intrinsics)>,
    mut agenda: ResMut<Agenda>,
    mut narrator: HeroNarrator,
    mut commands: Commands,
) {
    let (hero, from, intrinsics) = *hero;
    commands.entity(hero).insert(board.map.place(square));
    if from.square != square {
        narrator.tell_of_hero_at(square, ActorEventKind::Moved(from.square, how));
    }
    if fall_if_over_water(&board, square, intrinsics.abilities(), None, &mut agenda) {
        return;
    }
    if let Some((_, item)) = items.lying_at(&board, square).last() {
        narrator.say_of(EngineMessage::YouSee, &item.indefinite(&board.rules));
    }
    if let Some((feature, kind)) = board.feature_at(square) {
        if let Some(found) = board.hidden_feature_at(square) {
            commands.entity(found).remove::<Hidden>();
            agenda.note(ChangeExtent::Scenery);
        }
        let context = RuleContext { feature: Some(feature), source: Some(square), ..default() };
        agenda.then(Task::Run(ScriptId::Feature(kind, Hook::Enter.into()), context));
    }
}

/// The hero climbs out of water with the topmost item that lay on the bottom, or dies if no shore is free.
pub(crate) fn climb_out(
    In(cause): In<String>,
    rules: Res<Rulebook>,
    board: Board,
    items: Items,
    mut dice: ResMut<GameDice>,
    mut cx: EffectContext,
) {
    let shores: Vec<_> =
        Direction::around(cx.hero()).filter(|&at| board.is_free(at, &[])).collect();
    let Some(shore) = dice.one_of(&shores) else {
        return cx.agenda.then(Task::effect(Effect::Die { cause }, RuleContext::default()));
    };
    if let Some((uid, item)) = items.lying_at(&board, cx.hero()).pop() {
        let salvage = Animation::on(EngineAnimation::Salvage.id(), cx.narrator.hero());
        cx.narrator.animate(Animation { subject: Some(item.sprite(&rules)), ..salvage });
        cx.narrator.say_of(EngineMessage::Salvaged, &item.indefinite(&rules));
        cx.agenda.then(Task::Stow(uid));
    }
    cx.narrator.say(EngineMessage::ClimbedOut);
    cx.agenda.then(Task::Arrive(shore));
}

/// Lets a turn pass.
pub(crate) fn wait(agenda: &mut Agenda) {
    agenda.then(Task::engine_rule(EngineRule::HeroWaits, default()));
    agenda.then(Task::SpendTurn);
}
