//! Format 1, which Scrywell 0.1.0 wrote, and its migration.
//!
//! Its `game` field is the same as the current format's. It has no checkpoints and no digest, has a variant for
//! each kind of action, and may give a pack as a path.

use ron::value::RawValue;
use serde::Deserialize;

use super::{
    save_and_replay::{ReplayFile, SaveFile},
    stored::{Saved, Stored},
};
use crate::{
    game::{
        actions::{Action, Aim, Answer, PlayerAction},
        grid::Direction,
        new_game::NewGame,
        recording::{Recording, RecordingEnd},
        save::{envelope, snapshot::Snapshot},
        state::{GameResources, StateComponent},
        world::Uid,
    },
    rules::{
        Id, Packs, Verb,
        defs::{Choice, IntrinsicDef, Trigger},
    },
};

/// The body of a save in format 1.
#[derive(Deserialize)]
pub(super) struct FormatOneSave {
    packs: Vec<String>,
    game: Saved<Snapshot>,
    journal: FormatOneRecording,
}

/// The body of a replay in format 1.
#[derive(Deserialize)]
pub(super) struct FormatOneReplay {
    setup: Saved<NewGame>,
    journal: FormatOneRecording,
}

/// The recording in a format 1 save or replay: its `journal` field.
#[derive(Deserialize)]
struct FormatOneRecording {
    version: String,
    packs: Vec<String>,
    rules: u32,
    actions: Vec<FormatOneAction>,
    end: Saved<Option<RecordingEnd>>,
}

/// A `PlayerAction` in format 1.
#[derive(Deserialize)]
enum FormatOneAction {
    Move(Saved<Direction>),
    Wait,
    Quaff,
    Dip(Saved<Uid>),
    Use(Trigger, Saved<Uid>),
    UseOn(Trigger, Saved<Uid>, Saved<Uid>),
    Gaze(Trigger, Saved<Uid>, char),
    UseChoosing(Trigger, Saved<Uid>, Id<Choice>),
    Zap(Saved<Uid>, Saved<Direction>),
    Sit,
    Pray,
    Donate(i64),
    Power(Id<IntrinsicDef>),
    TakeStairs,
    PickUp,
    Drop(Saved<Uid>),
    Equip(Saved<Uid>),
    Answer(Saved<Answer>),
    Control(Box<RawValue>),
}

impl FormatOneSave {
    pub(super) fn migrate(self) -> SaveFile {
        let (game, mut recording) = (Snapshot::restore(self.game), self.journal.migrate());
        // The save will be written again, and must not reveal the paths of the player's folders.
        recording.packs = recording.packs.iter().map(|it| Packs::name_in(it).to_owned()).collect();
        SaveFile {
            packs: self.packs,
            digest: format_one_digest(&game),
            game,
            recording,
            memoir: Default::default(),
        }
    }
}

impl FormatOneReplay {
    pub(super) fn migrate(self) -> ReplayFile {
        ReplayFile {
            setup: Stored::restore(self.setup),
            recording: self.journal.migrate(),
            film: Vec::new(),
        }
    }
}

impl FormatOneRecording {
    fn migrate(self) -> Recording {
        let Self { version, packs, rules, actions, end } = self;
        let actions = actions.into_iter().filter_map(FormatOneAction::migrate).collect();
        Recording {
            version,
            packs,
            rules,
            actions,
            checkpoints: Vec::new(),
            end: Stored::restore(end),
        }
    }
}

impl FormatOneAction {
    /// Returns `None` for an action that a Descent ignored, such as a `Use` whose trigger is a hook and not a verb.
    fn migrate(self) -> Option<PlayerAction> {
        let on = |verb, item| Action::on(verb, Uid::restore(item));
        Some(match self {
            Self::Move(direction) => PlayerAction::Move(Stored::restore(direction)),
            Self::Wait => PlayerAction::Wait,
            Self::TakeStairs => PlayerAction::TakeStairs,
            Self::Drop(item) => PlayerAction::Drop(Stored::restore(item)),
            Self::Answer(answer) => PlayerAction::Answer(Stored::restore(answer)),
            Self::Control(control) => {
                PlayerAction::Control(Stored::restore(control.into_rust().ok()?))
            }
            Self::Quaff => PlayerAction::Quaff,
            Self::Sit => Action::new(Verb::Sit).into(),
            Self::Pray => Action::new(Verb::Pray).into(),
            Self::PickUp => Action::new(Verb::Take).into(),
            Self::Dip(item) => on(Verb::Dip, item).into(),
            Self::Equip(item) => on(Verb::Equip, item).into(),
            Self::Use(verb, item) => on(verb.verb()?, item).into(),
            Self::UseOn(verb, tool, item) => {
                on(verb.verb()?, tool).aimed(Aim::Item(Stored::restore(item))).into()
            }
            Self::Gaze(verb, ball, symbol) => {
                on(verb.verb()?, ball).aimed(Aim::Symbol(symbol)).into()
            }
            Self::UseChoosing(verb, item, choice) => {
                on(verb.verb()?, item).aimed(Aim::Choice(choice)).into()
            }
            Self::Zap(wand, way) => {
                on(Verb::Zap, wand).aimed(Aim::Direction(Stored::restore(way))).into()
            }
            Self::Donate(gold) => Action::new(Verb::Donate).aimed(Aim::Gold(gold)).into(),
            Self::Power(id) => Action::new(Verb::Invoke).aimed(Aim::Intrinsic(id)).into(),
        })
    }
}

/// The checksum that ends a format 1 recording. It covers the whole game, except tasks that wait on a prompt
/// and what that format did not store.
pub(crate) fn format_one_digest(game: &Snapshot) -> u32 {
    let mut game = game.clone();
    let agenda = &mut game.state.resources.agenda;
    let prompt = agenda.prompt.take();
    agenda.abandon();
    agenda.prompt = prompt;
    let GameResources { memory, other_levels, .. } = &mut game.state.resources;
    for memory in other_levels.0.iter_mut().map(|(_, memory)| memory).chain([memory]) {
        memory.piles = Default::default();
    }
    for thing in &mut game.state.things {
        thing.parts.retain(|part| {
            !matches!(part, StateComponent::PutDown(_) | StateComponent::Holding(_))
        });
    }
    envelope::checksum(&envelope::to_text(&game.store()))
}
