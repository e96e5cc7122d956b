//! Begins an action: has its rule rolled, and puts what comes of it on the agenda.

use bevy::prelude::*;

use super::{
    find_script::{query_for_action, query_with_facts},
    learn_from_odds::Learner,
    questions::ask_for_target,
    roll::Roll,
    seek::{ask_what_to_seek, shown_before_asking},
    slow_odds::weigh_then,
};
use crate::{
    game::{
        actions::{Action, Aim},
        agenda::{Agenda, CallSystem, GameDice, PausedRule, Progress, RuleContext, Task},
        events::{ActorEventKind, FormatOneReplaying, HeroNarrator, Narrator, say},
        inventory::{choose_item_underfoot, is_anything_underfoot, toggle_equipped},
        scripts::{RollOptions, RuleRun, report_fault, schedule_effects},
        world::Rulebook,
    },
    rules::{
        Rules, Verb,
        defs::{EngineMessage, FountainFlag, ItemsTaken, PlaceTaken, Trigger},
        eval::{Effect, Facts},
        odds::{ForcedOutcome, OddsQuery},
        script_id::ScriptId,
    },
};

/// Starts the action that the player chose.
pub(crate) fn begin_action(world: &mut World, action: Action) {
    let takes = world.resource::<Rulebook>().takes(action.verb);
    let is_answered_beside =
        |world: &mut World| action.item.is_none() && query_for_action(world, action.into()).is_ok();
    match takes.items {
        ItemsTaken::Gear if !is_answered_beside(world) => {
            world.call(toggle_equipped, (action.verb, action.item))
        }
        ItemsTaken::Underfoot
            if world.call(is_anything_underfoot, ()) || !is_answered_beside(world) =>
        {
            if let Some(item) = world.call(choose_item_underfoot, (action.verb, action.item)) {
                attempt(world, Action::on(action.verb, item).into(), None);
            }
        }
        _ if takes.place == PlaceTaken::Square && action.aim.is_none() => {
            world.call(ask_for_target, action)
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
        Err(why) => {
            return world
                .call(|In(why), mut narrator: Narrator| narrator.say_message(why, ""), why);
        }
    };
    roll_and_schedule(
        world,
        (query, context),
        Progress { is_an_action: true, ..default() },
        forced,
        shown,
    );
}

/// Goes on with an action whose question has been answered.
pub(super) fn resume_action(
    world: &mut World,
    PausedRule { script, context, facts, progress, .. }: PausedRule,
) {
    let query = query_with_facts(world, script, context, facts);
    roll_and_schedule(world, (query, context), progress, None, 0);
}

fn roll_and_schedule(
    world: &mut World,
    (query, context): (OddsQuery, RuleContext),
    progress: Progress,
    forced: Option<ForcedOutcome>,
    shown: usize,
) {
    let learner = Learner::of(world, &query, context);
    let options = RollOptions::of(world, world.resource::<Rulebook>());
    let (mut dice, is_resumed) = (world.resource::<GameDice>().clone(), progress.carried.is_some());
    let roll = move |rules: &Rules, query: &OddsQuery| {
        let roll = match forced {
            Some(outcome) => Roll::forced(rules, query, &mut dice, learner, options, outcome),
            None => Some(Roll::honest(rules, query, &mut dice, learner, options, progress)),
        };
        (roll, dice, query.script, query.facts.clone())
    };
    weigh_then(world, query, roll, move |world, (roll, dice, script, facts)| {
        // Until now, a game that was saved would have asked again.
        if is_resumed {
            world.resource_mut::<Agenda>().end_question();
        }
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
        if schedule_roll(world, roll, (script, &facts), context) {
            context.verb.into_iter().for_each(|verb| world.call(tell_of_deed, verb));
            world.resource_mut::<Agenda>().then(Task::SpendTurn);
        }
    });
}

fn tell_of_deed(In(verb): In<Verb>, mut narrator: HeroNarrator) {
    narrator.tell_of_hero(ActorEventKind::Did(verb));
}

/// Rolls `query` at once, and puts what comes of it on the agenda. Returns whether it went ahead.
pub(crate) fn roll_action(world: &mut World, query: &OddsQuery, context: RuleContext) -> bool {
    let rules = world.resource::<Rulebook>().clone();
    let (learner, options) = (Learner::of(world, query, context), RollOptions::of(world, &rules));
    let mut dice = world.resource_mut::<GameDice>();
    let roll = Roll::honest(&rules, query, &mut dice, learner, options, default());
    schedule_roll(world, roll, (query.script, &query.facts), context)
}

/// Returns whether the action went ahead, and has no question left to ask.
fn schedule_roll(
    world: &mut World,
    roll: Roll,
    (script, facts): (ScriptId, &Facts),
    context: RuleContext,
) -> bool {
    if let Some(magic) = roll.magic {
        let agree = Effect::SetFountain(FountainFlag::Magic, magic);
        world.resource_mut::<Agenda>().then(Task::effect(agree, context));
    }
    let Some(evaluation) = report_fault(world, roll.evaluation) else { return false };
    let is_done = evaluation.refusal.is_none() && evaluation.question.is_none();
    let learned = roll.lesson.and_then(|lesson| lesson.note(world));
    let is_counted = learned.is_some() && !world.contains_resource::<FormatOneReplaying>();
    let run = RuleRun { script, context, facts: Some(facts), progress: roll.progress };
    schedule_effects(world, evaluation, run, is_counted);
    learned.into_iter().for_each(|task| world.resource_mut::<Agenda>().then(task));
    is_done
}
