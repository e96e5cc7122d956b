//! `Save`: writing, reading and resuming a saved game.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{
    carry_over::carry_over_or_stop,
    envelope,
    error::SaveError,
    replay::Replay,
    schema::{self, SaveFile, Stored},
    snapshot::Snapshot,
};
use crate::{
    game::{
        agenda::{Agenda, CallSystem},
        events::{GameEvent, Narrator, Watcher},
        recording::{Recording, RecordingEnd, final_digest},
        turn::resolve,
        world::Rulebook,
    },
    rules::{Packs, Rules, defs::EngineMessage},
};

/// A saved game of the Descent. Applied as a `Command`, it resumes that game in place of any other.
#[derive(Debug, Clone)]
pub struct Save {
    packs: Vec<String>,
    game: Snapshot,
    recording: Recording,
    /// The `final_digest` of the game, for its replay.
    digest: u32,
    /// The folders of the packs that cannot be found by name. These paths are kept outside the save file.
    pub(crate) pack_folders: Vec<PathBuf>,
}

impl Save {
    const KIND: &str = "save";

    /// The game in `world`, if it is a Descent.
    pub fn of(world: &World) -> Option<Self> {
        let recording = world.get_resource::<Recording>()?.clone();
        let rules = world.resource::<Rulebook>();
        Some(Self {
            packs: rules.pack_names(),
            game: Snapshot::of(world),
            recording,
            digest: final_digest(world),
            pack_folders: rules.pack_folders(),
        })
    }

    /// Reads a file's contents, however an editor or a copy may have re-encoded them.
    pub fn read(bytes: &[u8]) -> Result<Self, SaveError> {
        let SaveFile { packs, game, recording, digest } =
            schema::read_save(&envelope::open(Self::KIND, bytes)?)?;
        Ok(Self { packs, game, recording, digest, pack_folders: Vec::new() })
    }

    /// The text of the save's file.
    pub fn written(&self) -> String {
        let Self { packs, game, recording, digest, .. } = self.clone();
        envelope::seal(Self::KIND, &SaveFile { packs, game, recording, digest }.store())
    }

    /// The rules that the save needs: those of `base`, with the packs that were in use.
    /// A pack that `base` has chosen stands in for one of the same name.
    pub fn rules(&self, base: &Packs) -> Result<(Rules, Packs), SaveError> {
        envelope::rules_for(base, &self.packs)
    }

    /// The start of the save's file name.
    pub(crate) fn name(&self) -> String {
        self.game.state.resources.setup.file_name()
    }

    /// The hero's role, floor and turn, for a list of saves.
    pub(crate) fn summary(&self, rules: &Rules) -> String {
        let role =
            self.game.role().and_then(|id| rules.roles.get(id)).map_or("Wanderer", |def| &def.name);
        let floor = self
            .game
            .state
            .resources
            .map
            .floor()
            .and_then(|id| rules.floors.get(id))
            .map_or("somewhere", |def| &def.name);
        format!("{role}, {floor}, turn {}", self.game.state.resources.clock.turn)
    }

    /// Whether the game has been won or lost.
    pub(crate) fn is_over(&self) -> bool {
        self.game.state.resources.ending.is_some()
    }

    pub(crate) fn packs(&self) -> &[String] {
        &self.packs
    }

    /// The ids in the save that `rules` no longer define, and that resuming leaves out.
    pub fn missing(&self, rules: &Rules) -> Vec<String> {
        self.game.clone().repair(rules)
    }

    /// How the recording would end if it stopped at this save.
    fn recording_end(&self) -> RecordingEnd {
        RecordingEnd {
            turn: self.game.state.resources.clock.turn,
            ending: self.game.state.resources.ending.clone(),
            digest: self.digest,
        }
    }

    /// The recording of the game so far.
    pub fn replay(&self) -> Replay {
        let mut recording = self.recording.clone();
        recording.end.get_or_insert_with(|| self.recording_end());
        Replay { setup: self.game.state.resources.setup.clone(), recording }
    }
}

impl Command for Save {
    type Out = ();

    fn apply(mut self, world: &mut World) {
        let (rules, recording_end) = (world.resource::<Rulebook>().clone(), self.recording_end());
        let missing = self.game.repair(&rules);
        world.write_message(GameEvent::Began);
        self.game.state.restore(world);
        world.insert_resource(self.recording);
        world.resource_mut::<Watcher>().is_present = true;
        resolve(world);
        carry_over_or_stop(world, &rules, recording_end);
        let greet = |In(missing): In<String>, agenda: Res<Agenda>, mut narrator: Narrator| {
            narrator.say(EngineMessage::Resumed);
            if !missing.is_empty() {
                narrator.say_of(EngineMessage::LeftOut, &missing);
            }
            agenda.prompt.iter().for_each(|prompt| narrator.emit(GameEvent::Asked(prompt.clone())));
            narrator.emit(GameEvent::Waiting);
        };
        world.call(greet, missing.join(", "));
    }
}
