//! Asks what to seek in a crystal ball, but only once the gaze has worked.
//!
//! The gaze is rehearsed with a copy of the dice. If the symbol would matter, the rehearsal is shown up to that point
//! and the player is asked. The answer then rolls the gaze for real, and the same dice give the same beginning.

use bevy::prelude::*;

use super::{find_script::query_for_action, resolve::work_through_agenda};
use crate::{
    game::{
        actions::{Action, Prompt},
        agenda::{Agenda, GameDice, RuleContext, Task},
        events::GameEvent,
        world::{Rulebook, UidIndex},
    },
    rules::{
        ItemStack, Tone,
        eval::{Effect, ExprEvaluator, evaluate},
    },
};

/// Begins a gaze that has no symbol, if it will need one. Returns whether the player has been asked.
pub(super) fn ask_what_to_seek(world: &mut World, gaze: Action) -> bool {
    let Some((opening, context)) = rehearse(world, gaze) else { return false };
    let mut agenda = world.resource_mut::<Agenda>();
    opening.into_iter().for_each(|(effect, tone)| agenda.then(Task::Apply(effect, tone, context)));
    work_through_agenda(world);
    world.resource_mut::<Agenda>().prompt = Some(Prompt::Symbol(gaze));
    world.write_message(GameEvent::Asked(Prompt::Symbol(gaze)));
    true
}

/// How many of a gaze's messages and animations [`ask_what_to_seek`] has shown.
pub(super) fn shown_before_asking(world: &mut World, gaze: Action) -> usize {
    rehearse(world, gaze).map_or(0, |(opening, _)| opening.len())
}

/// The messages and animations that come before the symbol matters, if `action` is a gaze in which it will.
fn rehearse(world: &mut World, action: Action) -> Option<(Vec<(Effect, Tone)>, RuleContext)> {
    let rules = world.resource::<Rulebook>().clone();
    let item =
        world.resource::<UidIndex>().entity(action.item.filter(|_| action.aim.is_none())?)?;
    if !rules.items[world.get::<ItemStack>(item)?.kind].is_gazed_into_by(action.verb) {
        return None;
    }
    let (query, context) = query_for_action(world, action.into()).ok()?;
    let effects_seeking = |sought| {
        let (mut facts, mut dice) = (query.facts.clone(), world.resource::<GameDice>().0.clone());
        facts.sought = sought;
        let (evaluation, _) = evaluate(ExprEvaluator::new(&rules, facts, &mut dice), query.script);
        evaluation.map(|it| it.effects).unwrap_or_default()
    };
    let mut effects = effects_seeking(None);
    let with_a_class = effects_seeking(rules.classes.values().next().map(|def| def.symbol));
    let matters = |&nth: &usize| {
        effects.get(nth) != with_a_class.get(nth)
            || matches!(effects.get(nth), Some((Effect::Scry { .. }, _)))
    };
    effects.truncate((0..=effects.len()).find(matters)?);
    effects.retain(|(effect, _)| effect.is_only_shown());
    Some((effects, context))
}
