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
        agenda::{Agenda, CallSystem, Task},
        dungeon::open_missing_ways,
        events::{GameEvent, Narrator, Watcher},
        recording::{
            Memoir, Recording, RecordingEnd, Story, add_to_memoir, final_digest, keep_memoir,
        },
        turn::resolve,
        world::Rulebook,
    },
    rules::{
        Packs, Rules,
        defs::{EngineMessage, EngineRule},
        script_id::ScriptId,
    },
};

/// A saved game of the Descent. Applied as a `Command`, it resumes that game in place of any other.
#[derive(Debug, Clone)]
pub struct Save {
    packs: Vec<String>,
    game: Snapshot,
    recording: Recording,
    /// The `final_digest` of the game, for its replay.
    digest: u32,
    memoir: Memoir,
    /// Whether it was read from format 1, whose Descent had other rules.
    is_from_format_one: bool,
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
            memoir: world.get_resource().cloned().unwrap_or_default(),
            is_from_format_one: false,
            pack_folders: rules.pack_folders(),
        })
    }

    /// Reads a file's contents, however an editor or a copy may have re-encoded them.
    pub fn read(bytes: &[u8]) -> Result<Self, SaveError> {
        let envelope = envelope::open(Self::KIND, bytes)?;
        let SaveFile { packs, game, recording, digest, memoir } = schema::read_save(&envelope)?;
        let is_from_format_one = envelope.format <= 1;
        Ok(Self {
            packs,
            game,
            recording,
            digest,
            memoir,
            is_from_format_one,
            pack_folders: Vec::new(),
        })
    }

    /// The text of the save's file.
    pub fn written(&self) -> String {
        let Self { packs, game, recording, digest, memoir, .. } = self.clone();
        envelope::seal(Self::KIND, &SaveFile { packs, game, recording, digest, memoir }.store())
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

    pub(crate) fn story(&self) -> &Story {
        &self.memoir.story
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
        Replay {
            setup: self.game.state.resources.setup.clone(),
            recording,
            film: self.memoir.film.clone(),
        }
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
        keep_memoir(world, self.memoir);
        world.resource_mut::<Watcher>().is_present = true;
        resolve(world);
        carry_over_or_stop(world, &rules, recording_end);
        open_missing_ways(world);
        let upgrade = ScriptId::Rule(EngineRule::OldSaveOpens.id());
        if self.is_from_format_one && !upgrade.steps(world.resource::<Rulebook>()).is_empty() {
            // It waits for the rest of any turn that was saved at a question.
            world
                .resource_mut::<Agenda>()
                .queue
                .push_back(Task::engine_rule(EngineRule::OldSaveOpens, default()));
        }
        resolve(world);
        let greet = |In(missing): In<String>, agenda: Res<Agenda>, mut narrator: Narrator| {
            narrator.say(EngineMessage::Resumed);
            if !missing.is_empty() {
                narrator.say_of(EngineMessage::LeftOut, &missing);
            }
            agenda.prompt.iter().for_each(|prompt| narrator.emit(GameEvent::Asked(prompt.clone())));
            narrator.emit(GameEvent::Waiting);
        };
        world.call(greet, missing.join(", "));
        add_to_memoir(world);
    }
}
