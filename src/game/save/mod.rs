//! Saved games and replays. `docs/saves.md` gives their formats.

mod chart;
mod envelope;
mod home;
mod mend;
mod replay;
mod snapshot;
mod thing;

use bevy::prelude::*;
pub use envelope::SaveError;
pub(crate) use home::write_whole;
pub use home::{Home, Slot};
pub use replay::Replay;
pub(super) use replay::{Journal, note_rules};
use serde::{Deserialize, Serialize};
pub(super) use snapshot::Snapshot;
pub(super) use thing::Thing;

use super::{
    GameEvent, Rulebook,
    audience::Audience,
    event::Narrator,
    flow::{self, Agenda, Call},
};
use crate::rules::{Id, Packs, Rules, engine::Line};

/// A Descent under way. As a command, it takes that game up in place of any other.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Save {
    packs: Vec<String>,
    game: Snapshot,
    journal: Journal,
}

impl Save {
    const KIND: &str = "save";

    /// The game in `world`, if it is a Descent.
    pub fn of(world: &World) -> Option<Self> {
        let journal = world.get_resource::<Journal>()?.clone();
        Some(Self {
            packs: world.resource::<Rulebook>().packs.clone(),
            game: Snapshot::of(world),
            journal,
        })
    }

    /// Reads a file's contents, however an editor or a copy may have re-encoded them.
    pub fn read(bytes: &[u8]) -> Result<Self, SaveError> {
        let save: Self = envelope::open(Self::KIND, bytes)?;
        save.game.flaw().map_or(Ok(save), |flaw| Err(SaveError::Damaged(flaw.to_owned())))
    }

    /// As it goes in a file.
    pub fn written(&self) -> String {
        envelope::seal(Self::KIND, self)
    }

    /// The rules that it needs: those of `base`, with the packs that were in use.
    pub fn rules(&self, base: &Packs) -> Result<(Rules, Packs), SaveError> {
        envelope::rules_for(base, &self.packs)
    }

    /// A start for its file's name.
    pub(crate) fn name(&self) -> String {
        let setup = &self.game.setup;
        format!("{}-{}", setup.situation.role().map_or("descent", Id::as_str), setup.seed)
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
        let mut missing = rules.missing_from(&self.game);
        missing.sort();
        missing.dedup();
        missing
    }

    /// The recording of the game so far.
    pub fn replay(&self) -> Replay {
        self.journal.replay(&self.game)
    }

    /// A checksum of the state of the game.
    pub fn digest(&self) -> u32 {
        self.game.digest()
    }
}

impl Command for Save {
    type Out = ();

    fn apply(mut self, world: &mut World) {
        let rules = world.resource::<Rulebook>().clone();
        let missing = self.missing(&rules);
        if !missing.is_empty() || !self.journal.holds_under(rules.fingerprint) {
            self.journal.end(&self.game);
        }
        if !missing.is_empty() {
            self.game.mend(&rules);
        }
        world.write_message(GameEvent::Began);
        self.game.restore(world);
        world.insert_resource(self.journal);
        world.init_resource::<Audience>();
        flow::resolve(world);
        let greet = |In(missing): In<String>, agenda: Res<Agenda>, mut narrator: Narrator| {
            narrator.say(Line::Resumed);
            if !missing.is_empty() {
                narrator.say_of(Line::LeftOut, &missing);
            }
            agenda.prompt.iter().for_each(|prompt| narrator.emit(GameEvent::Asked(prompt.clone())));
            narrator.emit(GameEvent::Waiting);
        };
        world.call(greet, missing.join(", "));
    }
}
