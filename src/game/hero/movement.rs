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
        grid::{Direction, distance},
        intrinsics::Intrinsics,
        inventory::Inventory,
        items::Items,
        monster::unmask,
        scripts::FactsQuery,
        world::{Board, Clock, Mind, Monster, Position, Rulebook, Sensed, Sight, Uid},
    },
    rules::{
        Item, Tone, Verb,
        defs::{
            Ability, Barrier, EngineAnimation, EngineFormula, EngineMessage, EngineRule,
            Placeholder, Template,
        },
        eval::{Effect, Facts, ItemFacts},
        harm::Harm,
        text::listed,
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
        leave_features(&board, from, to, &mut cx.agenda);
        cx.agenda.then(Task::Arrive(to));
    } else if mind.hidden && !seen {
        unmask(&mut mind, def, to, &mut cx);
    } else if seen || sensed.is_some_and(|sensed| sensed.until >= clock.turn) {
        cx.agenda.then(Task::Strike(uid));
        let seems = &cx.sight.apparent_monster(&rules, def, to).name;
        question = (seen && !mind.hostile)
            .then(|| rules.line(EngineMessage::AskAttack).fill(Placeholder::Thing, seems));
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
            .then(|| board.rules.line_on(board.map.terrain(to), EngineMessage::AskWater));
    }
    // The dice have been rolled, so a confused hero's bump costs a turn.
    if intrinsics.can(Ability::Confused) {
        narrator.say(EngineMessage::Stumbled);
        agenda.then(Task::SpendTurn);
    }
    None
}

/// Puts the hero on a square, and says what lies there.
pub(crate) fn arrive(
    In((square, how)): In<(IVec2, Movement)>,
    board: Board,
    items: Items,
    sight: Res<Sight>,
    hero: Single<(Entity, &Position, &Intrinsics)>,
    mut agenda: ResMut<Agenda>,
    mut narrator: HeroNarrator,
    mut commands: Commands,
) {
    let ((hero, from, intrinsics), rules) = (*hero, &board.rules);
    commands.entity(hero).insert(board.map.place(square));
    if from.square != square {
        narrator.tell_of_hero_at(square, ActorEventKind::Moved(from.square, how));
    }
    leave_features(&board, from.square, square, &mut agenda);
    let pile = items.lying_at(&board, square);
    if !pile.is_empty() && board.bears(square, intrinsics.abilities()) {
        let name = |&(_, item)| sight.apparent_item(rules, item, square).indefinite(rules);
        narrator.say_of(EngineMessage::YouSee, &listed(pile.iter().rev().map(name).collect()));
    }
    agenda.then(Task::MeetGround(narrator.hero_uid()));
}

/// Runs `hero_leaves` for each feature that a move takes out of reach.
fn leave_features(board: &Board, from: IVec2, to: IVec2, agenda: &mut Agenda) {
    for (at, uid, _) in board.usable_features(from).filter(|(at, ..)| distance(*at, to) > 1) {
        let context = RuleContext { feature: Some(uid), source: Some(at), ..default() };
        agenda.then(Task::engine_rule(EngineRule::HeroLeaves, context));
    }
}

/// The hero climbs out of water, or dies if no shore is free. They bring up the topmost thing that is safe to take.
pub(crate) fn climb_out(
    In((cause, facts)): In<(String, Facts)>,
    board: Board,
    items: Items,
    inventory: Inventory,
    mut dice: ResMut<GameDice>,
    mut cx: EffectContext,
) {
    let (rules, here) = (&board.rules, cx.hero());
    let terrain = board.map.terrain(here);
    let shores: Vec<_> = Direction::around(here).filter(|&at| board.is_free(at, &[])).collect();
    let Some(shore) = dice.one_of(&shores) else {
        return cx.agenda.then(Task::effect(Effect::Die { cause }, RuleContext::default()));
    };
    let is_worth_taking = |&(_, item): &(Uid, Item)| {
        let harm = Harm::of_taking(rules, facts.clone(), ItemFacts::lying(item));
        harm.is_safely_done() && inventory.has_room_for(&item)
    };
    if let Some((uid, item)) = items.lying_at(&board, here).into_iter().rfind(is_worth_taking) {
        let (seems, hero) = (cx.sight.apparent_item(rules, item, here), cx.narrator.hero());
        let salvage = Animation::on(EngineAnimation::Salvage.id(), hero);
        cx.narrator.animate(Animation { subject: Some(seems.sprite(rules)), ..salvage });
        cx.narrator.say_on(terrain, EngineMessage::Salvaged, &seems.indefinite(rules));
        let takes = rules.answer_on(Verb::Take, item.kind);
        cx.agenda
            .next
            .extend(takes.map(|script| Task::Run(script, RuleContext::quietly_for_item(uid))));
    }
    cx.narrator.say_on(terrain, EngineMessage::ClimbedOut, "");
    cx.agenda.then(Task::Arrive(shore));
}

/// Lets a turn pass.
pub(crate) fn wait(agenda: &mut Agenda) {
    agenda.then(Task::engine_rule(EngineRule::HeroWaits, default()));
    agenda.then(Task::SpendTurn);
}
