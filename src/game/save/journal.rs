//! Recording the Descent under way: every action, and a checkpoint of the game after each.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::checkpoint::{checkpoint, final_digest};
use crate::{
    game::{
        Rulebook,
        action::PlayerAction,
        ending::Ending,
        event::GameEvent,
        flow::{Call, Clock},
        playthrough::Playthrough,
        setup::NewGame,
    },
    rules::Rules,
};

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The recording of the Descent under way.
#[derive(Resource, Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Journal {
    pub(super) version: String,
    pub(super) packs: Vec<String>,
    /// The fingerprint of the rules that it was last known to hold under.
    pub(super) rules: u32,
    pub(super) actions: Vec<PlayerAction>,
    /// One for the beginning, and one after each action. A recording from format 1 has none.
    #[serde(default)]
    pub(super) checkpoints: Vec<u32>,
    /// Set once the recording has stopped.
    pub(super) end: Option<Finish>,
}

/// The state in which a recording stops.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Finish {
    pub turn: i64,
    pub ending: Option<Ending>,
    /// The `final_digest`; or, with no checkpoints, format 1's checksum of the whole save.
    pub digest: u32,
}

impl Finish {
    pub fn of(world: &World) -> Self {
        let (turn, ending) = (world.resource::<Clock>().turn, world.get_resource().cloned());
        Self { turn, ending, digest: final_digest(world) }
    }
}

impl Journal {
    pub(super) fn is_from_format_one(&self) -> bool {
        self.checkpoints.is_empty()
    }

    /// Whether it was made by this version, under the very same text of the rules.
    pub(super) fn was_made_under(&self, rules: &Rules) -> bool {
        self.version == VERSION && self.rules == rules.fingerprint
    }

    /// Whether the last checkpoint of `retrial`, which is playing this again, is as recorded.
    pub(super) fn agrees_with(&self, retrial: &Self) -> bool {
        let recorded = self.checkpoints.get(retrial.actions.len());
        recorded.is_none_or(|it| Some(it) == retrial.checkpoints.last())
    }
}

pub(crate) fn begin_recording(world: &mut World) {
    let checkpoints = vec![world.call(checkpoint, ())];
    let rules = world.resource::<Rulebook>();
    let (version, packs, rules) = (VERSION.to_owned(), rules.pack_names(), rules.fingerprint);
    world.insert_resource(Journal {
        version,
        packs,
        rules,
        actions: Vec::new(),
        checkpoints,
        end: None,
    });
}

/// Whether the next action is to be recorded.
pub(crate) fn is_recording(world: &World) -> bool {
    world.get_resource::<Journal>().is_some_and(|it| it.end.is_none())
        && !world.contains_resource::<Ending>()
}

/// Records an action that has just been taken.
pub(crate) fn record(world: &mut World, action: PlayerAction) {
    let checkpoint = world.call(checkpoint, ());
    let mut journal = world.resource_mut::<Journal>();
    journal.actions.push(action);
    journal.checkpoints.push(checkpoint);
}

/// Keeps recording if the game so far plays the same under `rules`, and otherwise stops.
pub(crate) fn carry_recording_over(world: &mut World, rules: &Rules) {
    if world.contains_resource::<Journal>() {
        carry_over_or_stop(world, rules, Finish::of(world));
    }
}

pub(super) fn carry_over_or_stop(world: &mut World, rules: &Rules, finish: Finish) {
    let journal = world.resource::<Journal>();
    if journal.end.is_some() || journal.was_made_under(rules) {
        return;
    }
    let mut retrial =
        Playthrough::new(Arc::new(rules.clone()), world.resource::<NewGame>().clone());
    let agrees = |retrial: &Playthrough| journal.agrees_with(retrial.world().resource());
    let plays_the_same = agrees(&retrial)
        && journal.actions.iter().all(|action| {
            retrial.act(action.clone());
            agrees(&retrial)
        })
        && final_digest(retrial.world()) == final_digest(world);
    if plays_the_same {
        world.insert_resource(retrial.world().resource::<Journal>().clone());
    } else {
        world.resource_mut::<Journal>().end = Some(finish);
        world.write_message(GameEvent::RecordingStopped);
    }
}
