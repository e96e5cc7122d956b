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

pub(super) use agenda::Agenda;
pub(super) use attempt::{Aim, Attempt, act, play, run_script, stake, wager};
use bevy::prelude::*;
pub(super) use call::Call;
pub(super) use prompt::{Asker, answer};
pub(super) use resolve::{Effort, carry_on, resolve};
pub(super) use roller::{GameDice, Roller};
pub(super) use stage::{Found, Stage};
pub(super) use task::{Change, Context, Focus, Task};
pub(super) use turn::{Clock, Energy};
pub(super) use witness::{Witness, facts};

use super::{NextRules, Rulebook, event::Narrator, save};
use crate::rules::engine::Line;

pub(super) fn adopt_next_rules(world: &mut World) {
    if world.resource::<NextRules>().0.is_none() || world.resource::<Agenda>().prompt.is_some() {
        return;
    }
    let Some(mut rules) = world.resource_mut::<NextRules>().0.take() else { return };
    save::carry_recording_over(world, &rules);
    rules.retire_missing(world.resource::<Rulebook>());
    world.insert_resource(Rulebook(Arc::new(rules)));
    world.call(|mut narrator: Narrator| narrator.say(Line::Reloaded), ());
    resolve(world);
}
