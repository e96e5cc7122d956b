//! Recordings: how a game began, and every action in it.

use std::{fmt, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{SaveError, Snapshot, envelope};
use crate::{
    game::{Ending, NewGame, PlayerAction, Playthrough},
    rules::{Packs, Rules},
};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The recording of the Descent under way.
#[derive(Resource, Debug, Clone, Serialize, Deserialize)]
pub(in crate::game) struct Journal {
    version: String,
    packs: Vec<String>,
    rules: u32,
    actions: Vec<PlayerAction>,
    /// Set once the rules have changed, after which nothing more is recorded.
    end: Option<Finish>,
}

/// The state in which a recording stops.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Finish {
    turn: i64,
    ending: Option<Ending>,
    digest: u32,
}

impl Finish {
    fn of(game: &Snapshot) -> Self {
        Self { turn: game.clock.turn, ending: game.ending.clone(), digest: game.digest() }
    }
}

impl Journal {
    pub fn new(rules: &Rules) -> Self {
        Self {
            version: VERSION.to_owned(),
            packs: rules.packs.clone(),
            rules: rules.fingerprint,
            actions: Vec::new(),
            end: None,
        }
    }

    pub fn note(&mut self, action: &PlayerAction) {
        if self.end.is_none() {
            self.actions.push(action.clone());
        }
    }

    pub(super) fn holds_under(&self, fingerprint: u32) -> bool {
        self.version == VERSION && self.rules == fingerprint
    }

    pub(super) fn end(&mut self, game: &Snapshot) {
        self.end.get_or_insert_with(|| Finish::of(game));
    }

    pub(super) fn replay(&self, game: &Snapshot) -> Replay {
        let mut journal = self.clone();
        journal.end(game);
        Replay { setup: game.setup.clone(), journal }
    }
}

/// Ends the recording, if other rules are about to come into force.
pub(in crate::game) fn note_rules(world: &mut World, fingerprint: u32) {
    if world.get_resource::<Journal>().is_some_and(|journal| !journal.holds_under(fingerprint)) {
        let game = Snapshot::of(world);
        world.resource_mut::<Journal>().end(&game);
    }
}

/// A recorded Descent. It displays as a line that sums the game up.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Replay {
    setup: NewGame,
    journal: Journal,
}

impl Replay {
    const KIND: &str = "replay";

    /// Reads a file's contents.
    pub fn read(bytes: &[u8]) -> Result<Self, SaveError> {
        let replay: Self = envelope::open(Self::KIND, bytes)?;
        let is_whole = replay.setup.is_descent() && replay.journal.end.is_some();
        is_whole
            .then_some(replay)
            .ok_or_else(|| SaveError::Damaged("it records no Descent".to_owned()))
    }

    /// As it goes in a file.
    pub fn written(&self) -> String {
        envelope::seal(Self::KIND, self)
    }

    /// The rules to play it under: those of `base`, with the packs that were in use.
    pub fn rules(&self, base: &Packs) -> Result<(Rules, Packs), SaveError> {
        envelope::rules_for(base, &self.journal.packs)
    }

    /// How the game began.
    pub fn setup(&self) -> NewGame {
        self.setup.clone()
    }

    /// All that the player did.
    pub fn actions(&self) -> &[PlayerAction] {
        &self.journal.actions
    }

    /// Why it would not play the same under `rules`, if it would not.
    pub fn mismatch(&self, rules: &Rules) -> Option<String> {
        match &self.journal {
            journal if journal.holds_under(rules.fingerprint) => None,
            Journal { version, .. } if version != VERSION => Some(format!(
                "it was recorded by Scrywell {}, and this is {VERSION}",
                version.escape_debug()
            )),
            _ => Some("it was recorded under different rules".to_owned()),
        }
    }

    /// Plays it with no window, and tells whether it ends in the recorded state.
    pub fn verify(&self, rules: Arc<Rules>) -> bool {
        let mut game = Playthrough::new(rules, self.setup());
        self.actions().iter().for_each(|action| game.act(action.clone()));
        game.save().map(|save| save.digest()) == self.journal.end.as_ref().map(|end| end.digest)
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let end = self.journal.end.as_ref();
        write!(
            f,
            "Seed {}, {} actions, {} turns: ",
            self.setup.seed,
            self.actions().len(),
            end.map_or(0, |end| end.turn)
        )?;
        match end.and_then(|end| end.ending.as_ref()) {
            Some(Ending { won: true, .. }) => f.write_str("won"),
            Some(Ending { cause, .. }) => write!(f, "died ({cause})"),
            None => f.write_str("unfinished"),
        }
    }
}
