//! Runs an action's rule, at random or steered to a forced outcome, and records what the player learns from it.

use bevy::prelude::*;

use super::find_script::query_for_action;
use crate::{
    game::{
        actions::Action,
        agenda::{Agenda, CallSystem, GameDice, RuleContext, Task},
        events::{
            ActorEventKind, FormatOneCounting, FountainRecord, GameEvent, HeroNarrator, Narrator,
            Watcher,
        },
        inventory::{choose_item_underfoot, toggle_equipped},
        scripts::{report_fault, schedule_effects},
        world::{MagicEstimate, Rulebook},
    },
    rules::{
        defs::{EngineMessage, FountainFlag, Takes, Trigger},
        eval::{Effect, Evaluation, ExprEvaluator, Halt, evaluate},
        odds::{ForcedOutcome, Odds, OddsQuery},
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
        _ => attempt(world, action.into(), None),
    }
}

/// Rolls the action's rule, or steers it to a `forced` outcome. An action that is refused takes no time.
pub(crate) fn attempt(world: &mut World, action: Action<Trigger>, forced: Option<ForcedOutcome>) {
    match query_for_action(world, action) {
        Ok((query, context)) if roll_action(world, &query, context, forced) => {
            if let Some(verb) = action.verb.verb() {
                world.call(
                    |In(verb), mut narrator: HeroNarrator| {
                        narrator.tell_of_hero(ActorEventKind::Did(verb))
                    },
                    verb,
                );
            }
            world.resource_mut::<Agenda>().then(Task::SpendTurn);
        }
        Ok(_) => {}
        Err(why) => world.call(|In(why), mut narrator: Narrator| narrator.say(why), why),
    }
}

/// Rolls or steers `query`, and puts what comes of it on the agenda. Returns whether it went ahead.
pub(crate) fn roll_action(
    world: &mut World,
    query: &OddsQuery,
    context: RuleContext,
    forced: Option<ForcedOutcome>,
) -> bool {
    let rules = world.resource::<Rulebook>().clone();
    let (steps, watched) = (query.script.steps(&rules), world.resource::<Watcher>().is_present);
    let mut dice = world.resource::<GameDice>().0.clone();
    let evaluation = match forced.map(|to| Ok(query.weighing(&rules)?.steer(to, &mut dice))) {
        None => {
            evaluate(
                ExprEvaluator::new(&rules, query.facts.clone(), &mut dice).narrating(watched),
                steps,
            )
            .0
        }
        // The path to the outcome is chosen from what the player knows, so forcing never reveals a fountain's magic.
        Some(Ok(Some((magic, path)))) => {
            let effect = Effect::SetFountain(FountainFlag::Magic, magic);
            world.resource_mut::<Agenda>().then(Task::effect(effect, context));
            let feature = query.facts.feature.map(|feature| feature.with_magic(magic));
            let facts = query.facts.clone().beside(feature);
            evaluate(ExprEvaluator::new(&rules, facts, &mut path.steer(&mut dice)), steps).0
        }
        Some(Ok(None)) => {
            world.call(|mut narrator: Narrator| narrator.say(EngineMessage::CannotForce), ());
            return false;
        }
        Some(Err(fault)) => Err(Halt::Fault(fault)),
    };
    // Dice that led to a refusal or a fault stay spent, or every later try would meet it again.
    world.resource_mut::<GameDice>().0 = dice;
    let Some(evaluation) = report_fault(world, evaluation) else { return false };
    let went_ahead = evaluation.refusal.is_none();
    let learned = if watched { note_odds(world, query, context, &evaluation) } else { None };
    let is_counted = learned.is_some() && !world.contains_resource::<FormatOneCounting>();
    schedule_effects(world, evaluation, context, is_counted);
    learned.into_iter().for_each(|task| world.resource_mut::<Agenda>().then(task));
    went_ahead
}

/// Sends the odds, and adds them to the `FountainRecord`. For a fountain, returns the task that updates its estimate.
fn note_odds(
    world: &mut World,
    query: &OddsQuery,
    context: RuleContext,
    evaluation: &Evaluation,
) -> Option<Task> {
    let rules = world.resource::<Rulebook>().clone();
    let fountain =
        query.facts.feature.filter(|it| rules.features[it.kind].fountain).and(context.feature);
    let wanted = fountain.is_some() || !world.resource::<Watcher>().is_a_program;
    let weighing = wanted.then(|| query.weighing(&rules).ok()).flatten();
    let (odds, seen) =
        (weighing.as_ref().map(|it| it.odds(&rules)), evaluation.outcomes().collect());
    let was_refused = evaluation.refusal.is_some();
    if was_refused && odds.as_ref().is_none_or(Odds::is_refused) {
        return None;
    }
    match weighing.as_ref().filter(|_| world.contains_resource::<FormatOneCounting>()) {
        _ if fountain.is_none() => {}
        Some(weighing) => world
            .resource_mut::<FountainRecord>()
            .note_as_format_one(&weighing.odds_ignoring_death(&rules), &seen),
        None => world.resource_mut::<FountainRecord>().note_try(odds.as_ref()),
    }
    world.write_message(GameEvent::Tried(odds.map(Box::new)));
    let estimate = MagicEstimate(weighing.and_then(|it| it.magic_afterwards(&seen, was_refused)));
    Some(Task::SetMagicEstimate(fountain?, estimate))
}
