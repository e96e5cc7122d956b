//! How an action unfolds: an agenda of tasks, each run by a small system, in one fixed order.

mod agenda;
mod apply;
mod attempt;
mod call;
mod prompt;
mod resolve;
mod roller;
mod stage;
mod task;
mod turn;
mod witness;

use std::sync::Arc;

pub(crate) use agenda::Agenda;
pub(crate) use attempt::{Aim, Attempt, act, play, query, run_script, stake};
use bevy::prelude::*;
pub(crate) use call::Call;
pub(crate) use prompt::{Asker, answer};
pub(crate) use resolve::{Effort, carry_on, resolve};
pub(crate) use roller::{GameDice, Roller};
pub(crate) use stage::{Found, Stage};
pub(crate) use task::{Change, Context, Focus, Task};
pub(crate) use turn::{Clock, Energy};
pub(crate) use witness::{Witness, facts};

use super::{NextRules, Rulebook, event::Narrator, save};
use crate::rules::defs::EngineMessage;

pub(crate) fn adopt_next_rules(world: &mut World) {
    if world.resource::<NextRules>().0.is_none() || world.resource::<Agenda>().prompt.is_some() {
        return;
    }
    let Some(mut rules) = world.resource_mut::<NextRules>().0.take() else { return };
    save::carry_recording_over(world, &rules);
    rules.retire_missing(world.resource::<Rulebook>());
    world.insert_resource(Rulebook(Arc::new(rules)));
    world.call(|mut narrator: Narrator| narrator.say(EngineMessage::Reloaded), ());
    resolve(world);
}
