//! Records the Descent under way: every action, and a checkpoint (a checksum of the game) after each.

use bevy::prelude::*;

use super::checkpoint::{checkpoint, final_digest};
use crate::{
    game::{
        actions::PlayerAction,
        agenda::CallSystem,
        events::Ending,
        world::{Clock, Rulebook},
    },
    rules::Rules,
};

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The player's actions so far in this Descent, with checksums by which a replay is verified.
#[derive(Resource, Debug, Clone)]
pub(crate) struct Recording {
    pub(crate) version: String,
    pub(crate) packs: Vec<String>,
    /// The fingerprint of the latest rules under which these actions are known to play the same.
    pub(crate) rules: u32,
    pub(crate) actions: Vec<PlayerAction>,
    /// Checksums: one for the beginning, and one after each action. A recording from save format 1 has none.
    pub(crate) checkpoints: Vec<u32>,
    /// Set once the recording has stopped.
    pub(crate) end: Option<RecordingEnd>,
}

/// The turn, ending and checksum of the game at the point where its recording stops.
#[derive(Debug, Clone)]
pub(crate) struct RecordingEnd {
    pub turn: i64,
    pub ending: Option<Ending>,
    /// The `final_digest`; or, with no checkpoints, format 1's checksum of the whole save.
    pub digest: u32,
}

impl RecordingEnd {
    pub(crate) fn of(world: &World) -> Self {
        let (turn, ending) = (world.resource::<Clock>().turn, world.get_resource().cloned());
        Self { turn, ending, digest: final_digest(world) }
    }
}

impl Recording {
    /// True only of a recording in format 1.
    pub(crate) fn lacks_checkpoints(&self) -> bool {
        self.checkpoints.is_empty()
    }

    /// Whether the recording was made by this version of Scrywell, under the very same text of the rules.
    pub(crate) fn was_made_under(&self, rules: &Rules) -> bool {
        self.version == VERSION && self.rules == rules.fingerprint
    }

    /// Whether the latest checkpoint of `replaying`, a replay of this recording in progress, is as recorded.
    pub(crate) fn agrees_with(&self, replaying: &Self) -> bool {
        let recorded = self.checkpoints.get(replaying.actions.len());
        recorded.is_none_or(|it| Some(it) == replaying.checkpoints.last())
    }
}

pub(crate) fn begin_recording(world: &mut World) {
    let checkpoints = vec![world.call(checkpoint, ())];
    let rules = world.resource::<Rulebook>();
    let (version, packs, rules) = (VERSION.to_owned(), rules.pack_names(), rules.fingerprint);
    world.insert_resource(Recording {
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
    world.get_resource::<Recording>().is_some_and(|it| it.end.is_none())
        && !world.contains_resource::<Ending>()
}

/// Records an action that has just been taken.
pub(crate) fn record_action(world: &mut World, action: PlayerAction) {
    let checkpoint = world.call(checkpoint, ());
    let mut recording = world.resource_mut::<Recording>();
    recording.actions.push(action);
    recording.checkpoints.push(checkpoint);
}
