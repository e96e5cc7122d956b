//! Evaluates a rule with the game's dice, and puts its effects on the agenda.

use bevy::prelude::*;

use super::facts::gather_facts;
use crate::{
    game::{
        agenda::{Agenda, GameDice, RuleContext, Task, WorkDone},
        events::GameEvent,
        world::Rulebook,
    },
    rules::{
        Tone,
        defs::ItemRole,
        eval::{Effect, Evaluation, ExprEvaluator, Halt, evaluate},
        script_id::ScriptId,
    },
};

/// Evaluates a rule that the player did not choose, and puts its effects next on the agenda.
pub(crate) fn run_script(world: &mut World, script: ScriptId, context: RuleContext) {
    let facts = gather_facts(world, context);
    let subject_is_gone =
        context.quiet && context.item.is_some() && facts.named_item(ItemRole::Item).is_none();
    let foe_is_gone = matches!(script, ScriptId::Monster(..)) && facts.foe.is_none();
    if subject_is_gone || foe_is_gone {
        return;
    }
    let rules = world.resource::<Rulebook>().clone();
    let dice = &mut world.resource_mut::<GameDice>().0;
    let (evaluation, work) =
        evaluate(ExprEvaluator::new(&rules, facts, dice), script.steps(&rules));
    world.resource_mut::<WorkDone>().0 += work;
    if let Some(evaluation) = report_fault(world, evaluation) {
        schedule_effects(world, evaluation, context, false);
    }
}

pub(crate) fn report_fault(
    world: &mut World,
    result: Result<Evaluation, Halt>,
) -> Option<Evaluation> {
    if let Err(Halt::Fault(fault)) = &result {
        world.write_message(GameEvent::Faulted(fault.clone()));
    }
    result.ok()
}

pub(crate) fn schedule_effects(
    world: &mut World,
    evaluation: Evaluation,
    context: RuleContext,
    is_counted: bool,
) {
    let (mut agenda, mut counted) = (world.resource_mut::<Agenda>(), Vec::new());
    let refusal = evaluation.refusal.map(|why| (Effect::Say(why, Tone::Neutral), Tone::Neutral));
    for (effect, tone) in evaluation.effects.into_iter().chain(refusal) {
        // Each outcome is counted as it is reached, so that nothing is counted after a death.
        if let Effect::Outcome(id) = effect
            && is_counted
            && !counted.contains(&id)
        {
            counted.push(id);
            agenda.then(Task::CountOutcome(id));
        }
        agenda.then(Task::Apply(effect, tone, context));
    }
}
