//! A recorded Descent, and whether playing it again goes as recorded.

use std::{fmt, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    checkpoint::final_digest,
    envelope::{self, SaveError},
    journal::{Journal, VERSION},
    snapshot::Snapshot,
};
use crate::{
    game::{
        Rulebook,
        action::PlayerAction,
        ending::{Ending, FormatOneFortune},
        flow::Clock,
        playthrough::Playthrough,
        setup::NewGame,
    },
    rules::{Packs, Rules},
};

/// A recorded Descent. It displays as a line that sums the game up.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Replay {
    pub(super) setup: NewGame,
    pub(super) journal: Journal,
}

/// Where a replay stops going as it was recorded. It displays as a clause.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parting {
    /// The turn on which that was found.
    pub turn: i64,
    /// Whether it may have parted earlier, having no checkpoints.
    is_rough: bool,
    likely_cause: Option<String>,
}

impl fmt::Display for Parting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "it parts from the record at turn {}", self.turn)?;
        if self.is_rough {
            f.write_str(" or before")?;
        }
        self.likely_cause.iter().try_for_each(|cause| write!(f, "; {cause}"))
    }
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
    /// A pack that `base` has chosen stands in for one of the same name.
    pub fn rules(&self, base: &Packs) -> Result<(Rules, Packs), SaveError> {
        envelope::rules_for(base, &self.journal.packs)
    }

    /// The packs that were in use, as it names them.
    pub fn packs(&self) -> &[String] {
        &self.journal.packs
    }

    /// A command that begins the recorded game.
    pub fn beginning(&self) -> impl Command<Out = ()> + use<> {
        let (setup, is_from_format_one) = (self.setup.clone(), self.journal.is_from_format_one());
        move |world: &mut World| {
            setup.apply(world);
            if is_from_format_one {
                world.insert_resource(FormatOneFortune);
            }
        }
    }

    /// All that the player did.
    pub fn actions(&self) -> &[PlayerAction] {
        &self.journal.actions
    }

    /// Judges the game in `world`, which has been given the first of these actions.
    pub fn judge(&self, world: &World) -> Result<(), Parting> {
        let (recorded, so_far) = (&self.journal, world.resource::<Journal>());
        let is_rough = recorded.is_from_format_one();
        let ends_rightly = || {
            let digest = if is_rough {
                Snapshot::of(world).format_one_digest()
            } else {
                final_digest(world)
            };
            recorded.end.as_ref().is_some_and(|end| end.digest == digest)
        };
        let is_finished = so_far.actions.len() >= recorded.actions.len();
        let holds = if is_finished { ends_rightly() } else { !world.contains_resource::<Ending>() };
        if holds && recorded.agrees_with(so_far) {
            return Ok(());
        }
        let likely_cause = match &recorded.version {
            _ if recorded.was_made_under(world.resource::<Rulebook>()) => None,
            version if version == VERSION => Some("the rules have changed since".to_owned()),
            version => Some(format!("it was recorded by Scrywell {version}, or under other rules")),
        };
        Err(Parting { turn: world.resource::<Clock>().turn, is_rough, likely_cause })
    }

    /// Plays it with no window, as far as it goes as recorded.
    pub fn verify(&self, rules: Arc<Rules>) -> Result<(), Parting> {
        let mut game = Playthrough::new(rules, self.beginning());
        self.judge(game.world())?;
        self.actions().iter().try_for_each(|action| {
            game.act(action.clone());
            self.judge(game.world())
        })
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
