//! Begins an action: has its rule rolled, and puts what comes of it on the agenda.

use bevy::prelude::*;

use super::{
    find_script::query_for_action,
    learn_from_odds::Learner,
    roll::Roll,
    seek::{ask_what_to_seek, shown_before_asking},
    slow_odds::weigh_then,
};
use crate::{
    game::{
        actions::{Action, Aim},
        agenda::{Agenda, CallSystem, GameDice, RuleContext, Task},
        events::{ActorEventKind, FormatOneReplaying, HeroNarrator, say},
        inventory::{choose_item_underfoot, toggle_equipped},
        scripts::{report_fault, schedule_effects},
        world::Rulebook,
    },
    rules::{
        Rules, Verb,
        defs::{EngineMessage, FountainFlag, Takes, Trigger},
        eval::Effect,
        odds::{ForcedOutcome, OddsQuery},
    },
};

/// Starts the action that the player chose.
pub(crate) fn begin_action(world: &mut World, action: Action) {
    match action.verb.spec().takes {
        Takes::Gear => world.call(toggle_equipped, action.item),
        Takes::ItemUnderfoot => {
            if let Some(item) = world.call(choose_item_underfoot, action.item) {
                attempt(world, Action::on(action.verb, item).into(), None);
            }
        }
        _ if ask_what_to_seek(world, action) => {}
        _ => attempt(world, action.into(), None),
    }
}

/// Goes on with a gaze, now that the player has said what to seek.
pub(super) fn finish_gaze(world: &mut World, gaze: Action, sought: Option<char>) {
    let shown = shown_before_asking(world, gaze);
    attempt_rest(world, Action { aim: sought.map(Aim::Symbol), ..gaze }.into(), None, shown);
}

/// Rolls the action's rule, or steers it to a `forced` outcome. An action that is refused takes no time.
///
/// It may wait for its odds, so it must be the last thing that its caller does.
pub(crate) fn attempt(world: &mut World, action: Action<Trigger>, forced: Option<ForcedOutcome>) {
    attempt_rest(world, action, forced, 0);
}

/// [`attempt`], leaving out the first `shown` messages and animations.
fn attempt_rest(
    world: &mut World,
    action: Action<Trigger>,
    forced: Option<ForcedOutcome>,
    shown: usize,
) {
    let (query, context) = match query_for_action(world, action) {
        Ok(found) => found,
        Err(why) => return world.call(say, why),
    };
    let (learner, mut dice) =
        (Learner::of(world, &query, context), world.resource::<GameDice>().clone());
    let roll = move |rules: &Rules, query: &OddsQuery| {
        let roll = match forced {
            Some(outcome) => Roll::forced(rules, query, &mut dice, learner, outcome),
            None => Some(Roll::honest(rules, query, &mut dice, learner)),
        };
        (roll, dice)
    };
    weigh_then(world, query, roll, move |world, (roll, dice)| {
        // The dice stay spent after a refusal or a fault, or every later try would meet it again.
        *world.resource_mut() = dice;
        let Some(mut roll) = roll else { return world.call(say, EngineMessage::CannotForce) };
        if let Ok(evaluation) = &mut roll.evaluation {
            evaluation
                .effects
                .extract_if(.., |(it, _)| it.is_only_shown())
                .take(shown)
                .for_each(drop);
        }
        if schedule_roll(world, roll, context) {
            action.verb.verb().into_iter().for_each(|verb| world.call(tell_of_deed, verb));
            world.resource_mut::<Agenda>().then(Task::SpendTurn);
        }
    });
}

fn tell_of_deed(In(verb): In<Verb>, mut narrator: HeroNarrator) {
    narrator.tell_of_hero(ActorEventKind::Did(verb));
}

/// Rolls `query` at once, and puts what comes of it on the agenda. Returns whether it went ahead.
pub(crate) fn roll_action(world: &mut World, query: &OddsQuery, context: RuleContext) -> bool {
    let (rules, learner) =
        (world.resource::<Rulebook>().clone(), Learner::of(world, query, context));
    let roll = Roll::honest(&rules, query, &mut world.resource_mut::<GameDice>(), learner);
    schedule_roll(world, roll, context)
}

fn schedule_roll(world: &mut World, roll: Roll, context: RuleContext) -> bool {
    if let Some(magic) = roll.magic {
        let agree = Effect::SetFountain(FountainFlag::Magic, magic);
        world.resource_mut::<Agenda>().then(Task::effect(agree, context));
    }
    let Some(evaluation) = report_fault(world, roll.evaluation) else { return false };
    let went_ahead = evaluation.refusal.is_none();
    let learned = roll.lesson.and_then(|lesson| lesson.note(world));
    let is_counted = learned.is_some() && !world.contains_resource::<FormatOneReplaying>();
    schedule_effects(world, evaluation, context, is_counted);
    learned.into_iter().for_each(|task| world.resource_mut::<Agenda>().then(task));
    went_ahead
}
