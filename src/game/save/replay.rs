//! Replay files, and checking that a replay plays as it was recorded.

use std::{fmt, sync::Arc};

use bevy::prelude::*;

use super::{
    envelope,
    error::SaveError,
    repair::repair_film_entry,
    schema::{self, ReplayFile, Stored},
    snapshot::Snapshot,
};
use crate::{
    game::{
        actions::PlayerAction,
        events::{Ending, FormatOneReplaying},
        new_game::NewGame,
        playthrough::Playthrough,
        recording::{FilmEntry, Recording, Story, Take, VERSION, final_digest},
        world::{Clock, Rulebook},
    },
    rules::{Packs, Rules, Stat},
};

/// A recorded game of the Descent: its set-up, every action, and a film of what the player saw.
/// It displays as a one-line summary.
#[derive(Debug, Clone)]
pub struct Replay {
    pub(super) setup: NewGame,
    pub(super) recording: Recording,
    pub(super) film: Vec<Take>,
}

/// The point at which a replay stops matching its recording. It displays as a clause.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The turn on which the mismatch was found.
    pub turn: i64,
    /// Whether the mismatch may have begun earlier, because the recording has no checkpoints.
    lacks_checkpoints: bool,
    likely_cause: Option<String>,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "it parts from the record at turn {}", self.turn)?;
        if self.lacks_checkpoints {
            f.write_str(" or before")?;
        }
        self.likely_cause.iter().try_for_each(|cause| write!(f, "; {cause}"))
    }
}

impl Replay {
    const KIND: &str = "replay";

    /// Reads a file's contents.
    pub fn read(bytes: &[u8]) -> Result<Self, SaveError> {
        let ReplayFile { setup, recording, film } =
            schema::read_replay(&envelope::open(Self::KIND, bytes)?)?;
        let replay = Self { setup, recording, film };
        let is_whole = replay.setup.is_descent() && replay.recording.end.is_some();
        is_whole
            .then_some(replay)
            .ok_or_else(|| SaveError::Damaged("it records no Descent".to_owned()))
    }

    /// The text of the replay's file.
    pub fn written(&self) -> String {
        let Self { setup, recording, film } = self.clone();
        envelope::seal(Self::KIND, &ReplayFile { setup, recording, film }.store())
    }

    /// The rules to play the replay under: those of `base`, with the packs that were in use.
    /// A pack that `base` has chosen stands in for one of the same name.
    pub fn rules(&self, base: &Packs) -> Result<(Rules, Packs), SaveError> {
        envelope::rules_for(base, &self.recording.packs)
    }

    /// The start of the replay's file name.
    pub(crate) fn name(&self) -> String {
        self.setup.file_name()
    }

    /// The packs that were in use, as the file names them.
    pub fn packs(&self) -> &[String] {
        &self.recording.packs
    }

    /// A command that begins the recorded game.
    pub fn beginning(&self) -> impl Command<Out = ()> + use<> {
        let (setup, is_from_format_one) = (self.setup.clone(), self.lacks_checkpoints());
        move |world: &mut World| {
            setup.apply(world);
            if is_from_format_one {
                world.insert_resource(FormatOneReplaying);
            }
        }
    }

    /// The film to show under `rules`, without whatever they no longer define.
    /// `None` if the actions should be played instead: there is no film, or they are sure to show the same.
    pub(crate) fn film_for(&self, rules: &Rules) -> Option<Vec<Vec<FilmEntry>>> {
        let end = self.recording.end.as_ref();
        let was_cut_short = end.is_some_and(|end| self.filmed_turns().last() > Some(end.turn));
        let playable = |take: &Take| {
            take.iter().filter_map(|it| repair_film_entry(it.clone(), rules)).collect()
        };
        (!self.film.is_empty() && (was_cut_short || !self.recording.was_made_under(rules)))
            .then(|| self.film.iter().map(playable).collect())
    }

    fn filmed_turns(&self) -> impl Iterator<Item = i64> {
        self.film.iter().flat_map(|take| take.iter()).filter_map(|it| match it {
            FilmEntry::Stat(Stat::Turn, turn) => Some(*turn),
            _ => None,
        })
    }

    /// Whether the film lacks the start of the game, which an older version played.
    pub(crate) fn film_begins_late(&self) -> bool {
        self.filmed_turns().next() > Some(1)
    }

    pub(crate) fn has_a_film(&self) -> bool {
        !self.film.is_empty()
    }

    /// Without checkpoints, nothing shows where it stops playing as it was recorded.
    pub(crate) fn lacks_checkpoints(&self) -> bool {
        self.recording.lacks_checkpoints()
    }

    /// As much of the game's story as its recording tells.
    pub(crate) fn story(&self) -> Story {
        let end = self.recording.end.as_ref();
        Story {
            seed: self.setup.seed,
            role: self.setup.situation.role(),
            turn: end.map_or(0, |end| end.turn),
            ending: end.and_then(|end| end.ending.clone()),
            ..default()
        }
    }

    /// All that the player did.
    pub fn actions(&self) -> &[PlayerAction] {
        &self.recording.actions
    }

    /// Checks that the game in `world`, which has played some or all of these actions, matches the recording.
    pub fn check_against(&self, world: &World) -> Result<(), Divergence> {
        let (recorded, so_far) = (&self.recording, world.resource::<Recording>());
        let lacks_checkpoints = recorded.lacks_checkpoints();
        let ends_rightly = || {
            let digest = if lacks_checkpoints {
                schema::format_one_digest(&Snapshot::of(world))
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
        Err(Divergence { turn: world.resource::<Clock>().turn, lacks_checkpoints, likely_cause })
    }

    /// Plays the replay with no window, and stops at the first mismatch.
    pub fn verify(&self, rules: Arc<Rules>) -> Result<(), Divergence> {
        let mut game = Playthrough::new(rules, self.beginning());
        self.check_against(game.world())?;
        self.actions().iter().try_for_each(|action| {
            game.act(action.clone());
            self.check_against(game.world())
        })
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let end = self.recording.end.as_ref();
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
