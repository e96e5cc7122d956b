//! Runs an action's rule, at random or steered to a forced outcome, and records what the player learns from it.

use bevy::prelude::*;

use super::{find_script::query_for_action, learn_from_odds::note_odds};
use crate::{
    game::{
        actions::Action,
        agenda::{Agenda, CallSystem, GameDice, RuleContext, Task},
        events::{ActorEventKind, FormatOneCounting, HeroNarrator, Watcher, say},
        inventory::{choose_item_underfoot, toggle_equipped},
        scripts::{report_fault, schedule_effects},
        world::Rulebook,
    },
    rules::{
        defs::{EngineMessage, FountainFlag, Takes, Trigger},
        eval::{Effect, Evaluation, ExprEvaluator, Halt, evaluate},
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
        Err(why) => world.call(say, why),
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
    let is_watched = world.resource::<Watcher>().is_present;
    // The dice stay spent after a refusal or a fault, or every later try would meet it again.
    let evaluation = match forced {
        Some(outcome) => steer(world, query, context, outcome),
        None => {
            let dice = &mut world.resource_mut::<GameDice>().0;
            let evaluator =
                ExprEvaluator::new(&rules, query.facts.clone(), dice).narrating(is_watched);
            let (evaluation, _) = evaluate(evaluator, query.script.steps(&rules));
            report_fault(world, evaluation)
        }
    };
    let Some(evaluation) = evaluation else { return false };
    let went_ahead = evaluation.refusal.is_none();
    let learned = if is_watched { note_odds(world, query, context, &evaluation) } else { None };
    let is_counted = learned.is_some() && !world.contains_resource::<FormatOneCounting>();
    schedule_effects(world, evaluation, context, is_counted);
    learned.into_iter().for_each(|task| world.resource_mut::<Agenda>().then(task));
    went_ahead
}

/// Runs the rule with the dice steered to `outcome`, unless that cannot come up.
///
/// The path is chosen from what the player knows, and the fountain is made to agree, so forcing never reveals its magic.
fn steer(
    world: &mut World,
    query: &OddsQuery,
    context: RuleContext,
    outcome: ForcedOutcome,
) -> Option<Evaluation> {
    let rules = world.resource::<Rulebook>().clone();
    let branches = match query.weighing(&rules) {
        Ok(branches) => branches,
        Err(fault) => return report_fault(world, Err(Halt::Fault(fault))),
    };
    let dice = &mut world.resource_mut::<GameDice>().0;
    let Some((magic, path)) = branches.steer(outcome, dice) else {
        world.call(say, EngineMessage::CannotForce);
        return None;
    };
    let facts = query.facts.clone().beside(query.facts.feature.map(|it| it.with_magic(magic)));
    let (evaluation, _) = evaluate(
        ExprEvaluator::new(&rules, facts, &mut path.steer(dice)),
        query.script.steps(&rules),
    );
    world
        .resource_mut::<Agenda>()
        .then(Task::effect(Effect::SetFountain(FountainFlag::Magic, magic), context));
    report_fault(world, evaluation)
}
