//! Evaluates a rule with the game's dice, and puts its effects on the agenda.

use bevy::prelude::*;

use super::facts::{gather_facts, gather_facts_for_a_move};
use crate::{
    game::{
        agenda::{
            Agenda, CallSystem, GameDice, LastScript, PausedRule, Progress, RuleContext, Task,
            WorkDone,
        },
        events::{GameEvent, Watcher},
        new_game::NewGame,
        world::{Hero, InventorySummary, Position, Rulebook, Trace, Uid},
    },
    rules::{
        Rules, Tone,
        defs::{Hook, ItemRole},
        eval::{
            Chooser, Dice, Effect, Evaluation, ExprEvaluator, Facts, Halt, TapedDice, evaluate,
        },
        odds::SoFar,
        script_id::ScriptId,
    },
};

/// What a rule does as it is rolled, besides listing its effects.
#[derive(Clone, Copy)]
pub(crate) struct RollOptions {
    pub narrates: bool,
    /// Whether there is a player to put questions to.
    pub asks: bool,
    pub traces: bool,
}

impl RollOptions {
    pub(crate) fn of(world: &World, rules: &Rules) -> Self {
        Self {
            narrates: true,
            asks: rules.usage().asks && world.resource::<Watcher>().is_present,
            traces: world.contains_resource::<Trace>() && !world.resource::<NewGame>().is_descent(),
        }
    }

    /// Rolls `script`, after playing back whatever is on the `tape`. Also returns the operations that it took.
    pub(crate) fn roll(
        self,
        rules: &Rules,
        (script, facts): (ScriptId, Facts),
        tape: &mut Vec<u64>,
        dice: &mut Dice,
    ) -> (Result<Evaluation, Halt>, usize) {
        let run = |chooser: &mut dyn Chooser| {
            let scope = ExprEvaluator::new(rules, facts, chooser);
            evaluate(scope.narrating(self.narrates).asking(self.asks).tracing(self.traces), script)
        };
        if self.asks { run(&mut TapedDice::new(tape, dice)) } else { run(dice) }
    }
}

/// Evaluates a rule that the player did not choose, and puts its effects next on the agenda.
pub(crate) fn run_script(world: &mut World, script: ScriptId, context: RuleContext) {
    if script.steps(world.resource::<Rulebook>()).is_empty() {
        return;
    }
    let facts = match script {
        ScriptId::Monster(_, hook) if hook == Hook::Turn.into() => {
            gather_facts_for_a_move(world, context)
        }
        _ => gather_facts(world, context),
    };
    let is_gone = |role| context.item_in(role).is_some() && facts.named_item(role).is_none();
    let subject_is_gone = match script {
        ScriptId::Monster(..) | ScriptId::Attack(..) => facts.foe.is_none(),
        _ if facts.foe.is_none() && script.trigger() == Some(Hook::Trodden.into()) => true,
        ScriptId::Feature(..) => context.feature.is_some() && facts.feature.is_none(),
        ScriptId::Reaction(..) => is_gone(ItemRole::Own),
        ScriptId::Item(..) => is_gone(ItemRole::Item),
        _ => false,
    };
    if !(subject_is_gone || context.quiet && is_gone(ItemRole::Item)) {
        run_from(world, script, context, facts, Progress::default());
    }
}

/// Runs a rule that the player did not choose, and leaves out what `progress` says has happened.
pub(crate) fn run_from(
    world: &mut World,
    script: ScriptId,
    context: RuleContext,
    facts: Facts,
    mut progress: Progress,
) {
    let rules = world.resource::<Rulebook>().clone();
    let options = RollOptions::of(world, &rules);
    let kept = options.asks.then(|| facts.clone());
    let dice = &mut world.resource_mut::<GameDice>().0;
    let (evaluation, work) = options.roll(&rules, (script, facts), &mut progress.tape, dice);
    let mut done = world.resource_mut::<WorkDone>();
    done.0 += work;
    if done.is_half_spent() {
        world.resource_mut::<LastScript>().0 = Some(script);
    }
    if let Some(evaluation) = report_fault(world, evaluation) {
        schedule_effects(
            world,
            evaluation,
            RuleRun { script, context, facts: kept.as_ref(), progress },
            false,
        );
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

/// The run of a rule that an `Evaluation` came from.
pub(crate) struct RuleRun<'a> {
    pub script: ScriptId,
    pub context: RuleContext,
    /// Needed only if the rule may stop at a question.
    pub facts: Option<&'a Facts>,
    pub progress: Progress,
}

/// Puts the effects that have yet to happen on the agenda, and then the rule's question if it has stopped at one.
///
/// Outcomes wait for the last part of a rule, so that they are reported together with its odds.
pub(crate) fn schedule_effects(
    world: &mut World,
    mut evaluation: Evaluation,
    mut run: RuleRun,
    is_counted: bool,
) {
    // A rule that has stopped at a question is traced from the top once it is answered.
    if !evaluation.trace.is_empty() && evaluation.question.is_none() {
        world.resource_mut::<Trace>().add(std::mem::take(&mut evaluation.trace));
    }
    let so_far = evaluation.question.take().map(|question| SoFar {
        outcomes: evaluation.outcomes().collect(),
        question,
        answered: evaluation.asked.len(),
    });
    let redirects = evaluation
        .effects
        .iter()
        .any(|(it, _)| matches!(it, Effect::PickItem(..) | Effect::AimAt(_)));
    let (hero, carried) =
        if redirects || so_far.is_some() { world.call(hero_and_items, ()) } else { default() };
    let carried = run.progress.carried.take().unwrap_or(carried);
    // A refusal has no effects in common with the part before it.
    let done = if evaluation.refusal.is_some() { 0 } else { run.progress.done };
    let (count, mut context, mut counted) = (evaluation.effects.len(), run.context, Vec::new());
    let refusal = evaluation.refusal.map(|why| (Effect::Say(why, Tone::Neutral), Tone::Neutral));
    let mut agenda = world.resource_mut::<Agenda>();
    for (nth, (effect, tone)) in evaluation.effects.into_iter().chain(refusal).enumerate() {
        match effect {
            Effect::PickItem(role, place) => context.set_item(
                role,
                place.map_or(run.context.item_in(role), |at| carried.get(at).copied()),
            ),
            Effect::AimAt(offset) => context.square = Some(hero + offset),
            Effect::Outcome(_) if so_far.is_some() => {}
            Effect::Outcome(id) => {
                // Each outcome is counted as it is reached, so that nothing is counted after a death.
                if is_counted && !counted.contains(&id) {
                    counted.push(id);
                    agenda.then(Task::CountOutcome(id));
                }
                agenda.then(Task::Apply(effect, tone, context));
            }
            _ if nth < done => {}
            _ => agenda.then(Task::Apply(effect, tone, context)),
        }
    }
    if let Some((so_far, facts)) = so_far.zip(run.facts) {
        let progress = Progress { done: count, carried: Some(carried), ..run.progress };
        agenda.then(Task::Ask(Box::new(PausedRule {
            script: run.script,
            context: run.context,
            facts: facts.clone(),
            progress,
            so_far,
        })));
    }
}

/// The hero's square, and the carried items in the order in which facts list them.
pub(super) fn hero_and_items(
    hero: Single<(&Position, &InventorySummary), With<Hero>>,
) -> (IVec2, Vec<Uid>) {
    let mut carried: Vec<_> = hero.1.entries.iter().map(|it| it.uid).collect();
    carried.sort();
    (hero.0.square, carried)
}
