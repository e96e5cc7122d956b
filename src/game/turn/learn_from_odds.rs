//! What the player learns from an action: the odds that it had, and how likely a fountain now is to be magic.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{RuleContext, Task},
        events::{FormatOneCounting, FountainRecord, GameEvent, Watcher},
        world::{MagicEstimate, Rulebook},
    },
    rules::{
        eval::Evaluation,
        odds::{Odds, OddsQuery},
    },
};

/// Sends the odds, and adds them to the `FountainRecord`. For a fountain, returns the task that updates its estimate.
pub(super) fn note_odds(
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
