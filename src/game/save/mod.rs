//! Saved games and replays. `docs/saves.md` gives their formats.

mod chart;
mod checkpoint;
mod disk;
mod envelope;
mod home;
mod journal;
mod mend;
mod preferences;
mod replay;
mod slot;
mod snapshot;
mod thing;

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
pub(crate) use disk::{Overwrite, WriteError, write_whole};
pub(crate) use envelope::SaveError;
pub(crate) use home::Home;
use journal::Finish;
pub(crate) use journal::{Journal, begin_recording, carry_recording_over, is_recording, record};
pub(crate) use preferences::{Preferences, RonEntry};
pub(crate) use replay::{Parting, Replay};
use serde::{Deserialize, Serialize};
pub(crate) use slot::{Slot, StoreError};
use snapshot::Snapshot;
pub(crate) use thing::Thing;

use super::{
    Rulebook,
    audience::Audience,
    event::{GameEvent, Narrator},
    flow::{self, Agenda, Call},
};
use crate::rules::{Packs, Rules, defs::EngineMessage};

/// A Descent under way. As a command, it takes that game up in place of any other.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Save {
    packs: Vec<String>,
    game: Snapshot,
    journal: Journal,
    /// The `final_digest` of the game, for its replay. Format 1 has none.
    #[serde(default)]
    digest: Option<u32>,
    /// Where those of its packs are that no name would find. They are kept outside the save.
    #[serde(skip)]
    pack_folders: Vec<PathBuf>,
}

impl Save {
    const KIND: &str = "save";

    /// The game in `world`, if it is a Descent.
    pub fn of(world: &World) -> Option<Self> {
        let journal = world.get_resource::<Journal>()?.clone();
        let rules = world.resource::<Rulebook>();
        Some(Self {
            packs: rules.pack_names(),
            game: Snapshot::of(world),
            journal,
            digest: Some(checkpoint::final_digest(world)),
            pack_folders: rules.pack_folders(),
        })
    }

    /// Reads a file's contents, however an editor or a copy may have re-encoded them.
    pub fn read(bytes: &[u8]) -> Result<Self, SaveError> {
        let mut save: Self = envelope::open(Self::KIND, bytes)?;
        // Format 1 gave some packs by their paths, which are not to be written again.
        save.journal.packs =
            save.journal.packs.iter().map(|it| Packs::name_in(it).to_owned()).collect();
        save.game.flaw().map_or(Ok(save), |flaw| Err(SaveError::Damaged(flaw.to_owned())))
    }

    /// Reads a file and takes no lock on it. To play the game, use [`Home::open`].
    pub(crate) fn from_file(path: &Path) -> Result<Self, SaveError> {
        Self::read(&fs::read(path)?)
    }

    /// As it goes in a file.
    pub fn written(&self) -> String {
        envelope::seal(Self::KIND, self)
    }

    /// The rules that it needs: those of `base`, with the packs that were in use.
    /// A pack that `base` has chosen stands in for one of the same name.
    pub fn rules(&self, base: &Packs) -> Result<(Rules, Packs), SaveError> {
        envelope::rules_for(base, &self.packs)
    }

    /// A start for its file's name.
    pub(crate) fn name(&self) -> String {
        self.game.setup.file_name()
    }

    /// Who is where, for a list of saves.
    pub(crate) fn summary(&self, rules: &Rules) -> String {
        let role =
            self.game.role().and_then(|id| rules.roles.get(id)).map_or("Wanderer", |def| &def.name);
        let floor = self
            .game
            .floor()
            .and_then(|id| rules.floors.get(id))
            .map_or("somewhere", |def| &def.name);
        format!("{role}, {floor}, turn {}", self.game.clock.turn)
    }

    pub(crate) fn packs(&self) -> &[String] {
        &self.packs
    }

    /// The ids of the things in it that `rules` no longer define, which resuming leaves out.
    pub fn missing(&self, rules: &Rules) -> Vec<String> {
        self.game.clone().mend(rules)
    }

    fn finish(&self) -> Finish {
        let digest = self.digest.unwrap_or_else(|| self.game.format_one_digest());
        Finish { turn: self.game.clock.turn, ending: self.game.ending.clone(), digest }
    }

    /// The recording of the game so far.
    pub fn replay(&self) -> Replay {
        let mut journal = self.journal.clone();
        journal.end.get_or_insert_with(|| self.finish());
        Replay { setup: self.game.setup.clone(), journal }
    }
}

impl Command for Save {
    type Out = ();

    fn apply(mut self, world: &mut World) {
        let (rules, finish) = (world.resource::<Rulebook>().clone(), self.finish());
        let missing = self.game.mend(&rules);
        world.write_message(GameEvent::Began);
        self.game.restore(world);
        world.insert_resource(self.journal);
        world.init_resource::<Audience>();
        flow::resolve(world);
        journal::carry_over_or_stop(world, &rules, finish);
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
