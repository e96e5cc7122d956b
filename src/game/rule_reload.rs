//! Hot reloading: swaps in new rules in the middle of a game.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    agenda::{Agenda, CallSystem},
    dungeon::open_missing_ways,
    events::say,
    save::carry_recording_over,
    turn::resolve,
    world::Rulebook,
};
use crate::rules::{Rules, defs::EngineMessage};

/// Reloaded rules that will replace the current ones, all at once, as soon as no prompt is waiting for an answer.
#[derive(Resource, Default)]
pub(crate) struct NextRules(Option<Rules>);

impl NextRules {
    /// Queues `rules`, in place of any already waiting.
    pub(crate) fn set(&mut self, rules: Rules) {
        self.0 = Some(rules);
    }
}

pub(crate) fn adopt_next_rules(world: &mut World) {
    if world.resource::<NextRules>().0.is_none() || world.resource::<Agenda>().prompt.is_some() {
        return;
    }
    let Some(mut rules) = world.resource_mut::<NextRules>().0.take() else { return };
    carry_recording_over(world, &rules);
    rules.retire_missing(world.resource::<Rulebook>());
    world.insert_resource(Rulebook(Arc::new(rules)));
    world.call(say, EngineMessage::Reloaded);
    open_missing_ways(world);
    resolve(world);
}
