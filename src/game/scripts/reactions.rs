//! Reactions: whatever the hero holds or is, and the floor, run steps after an event.

use bevy::prelude::*;

use super::run::{hero_and_items, run_script};
use crate::{
    game::{
        agenda::{Agenda, CallSystem, RuleContext, Task},
        events::GameEvent,
        intrinsics::Intrinsics,
        world::{Form, HeroRole, InventorySummary, Map, Rulebook},
    },
    rules::{
        defs::{Reaction, RuleEvent},
        eval::InfluenceSources,
        script_id::ScriptId,
    },
};

/// Each reaction to `event`, in order, with its context.
pub(crate) fn reactions_to(
    world: &mut World,
    event: RuleEvent,
    about: RuleContext,
) -> Vec<(ScriptId, RuleContext)> {
    if !world.resource::<Rulebook>().usage().reacts_to(event) {
        return Vec::new();
    }
    let reactions = world.call(find_reactions, event);
    if reactions.is_empty() {
        return Vec::new();
    }
    let (_, carried) = world.call(hero_and_items, ());
    let context = |item: Option<usize>| RuleContext {
        own: item.map(|nth| carried[nth]),
        records_outcomes: false,
        ..about
    };
    reactions.into_iter().map(|(script, item)| (script, context(item))).collect()
}

fn find_reactions(
    In(event): In<RuleEvent>,
    (rules, map): (Res<Rulebook>, Res<Map>),
    hero: Single<(&HeroRole, Option<&Form>, &Intrinsics, &InventorySummary)>,
) -> Vec<(ScriptId, Option<usize>)> {
    let (role, form, intrinsics, summary) = *hero;
    let sources = InfluenceSources {
        role: role.id,
        form: form.map(|it| it.kind),
        floor: map.floor(),
        intrinsics: intrinsics.bits(),
        carried: &summary.carried,
    };
    sources.reactions_to(&rules, event)
}

/// Has the reactions to these events wait for the rules under way to finish.
pub(crate) fn queue_reactions(world: &mut World, events: Vec<(RuleEvent, RuleContext)>) {
    for (event, about) in events {
        let reactions = reactions_to(world, event, about).into_iter();
        let mut agenda = world.resource_mut::<Agenda>();
        let chain = agenda.chain + 1;
        agenda
            .reactions
            .extend(reactions.map(|(script, context)| Task::React(script, context, chain)));
    }
}

pub(crate) fn react(world: &mut World, script: ScriptId, context: RuleContext, chain: u8) {
    if chain > Reaction::MAX_CHAIN {
        world.write_message(GameEvent::Faulted(script.loop_fault(world.resource::<Rulebook>())));
        return world.resource_mut::<Agenda>().reactions.clear();
    }
    run_script(world, script, context);
    let mut agenda = world.resource_mut::<Agenda>();
    agenda.chain = chain;
    agenda.then(Task::EndReaction);
}
