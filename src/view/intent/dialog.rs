//! Every dialog that the window can open.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::requests::GoTo;
use crate::{
    game::{Action, Ending, Uid, events::FountainRecord, headless::Programme, storage::PastRun},
    rules::{
        Id, Question, Verb,
        defs::{AimKind, IntrinsicDef, Label, MonsterDef},
    },
};

/// Which dialog is meant, with whatever it needs to be built. `view::menus` builds its `Menu`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Dialog {
    Inventory,
    /// What can be done to this item.
    Item(Uid),
    /// Picks the item to do this to.
    Use(Verb),
    /// Asks for what else this action needs, such as a direction.
    Aim(AimKind, Action),
    /// What can be done at the feature on this square, beside the hero.
    Feature(IVec2),
    /// Picks the feature to do this at, of several beside the hero.
    WhichFeature(Action),
    /// Picks the stairs to go to, of several that lead onward or else back.
    WhichStairs {
        onward: bool,
    },
    /// Picks what to take of the things underfoot.
    Pile,
    /// Asks what to seek in a crystal ball, once the gaze has worked.
    Seek,

    Controls(ControlsTab),
    /// Takes a setting as on the command line, such as `luck=4`.
    TypeASetting(String),
    Shapes,
    Conditions,
    Give(String),
    Summon,
    GiveACharm,
    Build,
    Refill,
    Counters,

    /// Picks a table for the odds panel; the item for its table; the symbol for a gaze; or a pack to compare with.
    OddsTables,
    OddsItem,
    OddsSymbol,
    OddsComparison,

    Wish(String),
    DeclineWish,
    Confirm(String),
    /// A rule's own question, and the number typed so far.
    Question(Question, String),
    Death(String),
    Enlightenment,
    History,
    Help,
    Intrinsics,
    Intrinsic(Id<IntrinsicDef>),
    Powers,
    /// Every verb that the rules add, for when the bar has no room for them all.
    MoreVerbs,
    /// What the rules did in the last action.
    Trace,

    Form(Vec<Id<MonsterDef>>),
    Title,
    /// Picks the role for a Descent, with this seed or else with any.
    Roles(Option<u64>),
    TypeASeed(String),
    /// The history of past Descents, or a page of the almanac.
    Records(RecordsTab),
    PastRun(Box<PastRun>),
    Saves,
    /// Another copy of the game has this save open.
    InUse(PathBuf),
    Pause,
    Settings,
    Keys,
    /// Waits for this command's new key.
    Rebind(String),
    Fruit(String),
    Notice(String),
    /// What could not be written, and where the player was going.
    Unsaved(String, GoTo),
    End(Ending, FountainRecord),
    /// The pictures of the Gallery's scenes, in the chapter at this index.
    Scenes(Arc<Programme>, usize),
    Mods,
}

/// The pages of the Hall's controls.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ControlsTab {
    Things,
    Hero,
    Place,
}

/// The pages of the records.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum RecordsTab {
    History,
    Outcomes,
    Charms,
    Intrinsics,
}

impl Dialog {
    /// Whether the game is waiting for it.
    pub(crate) fn is_question(&self) -> bool {
        matches!(
            self,
            Self::Wish(_)
                | Self::DeclineWish
                | Self::Confirm(_)
                | Self::Question(..)
                | Self::Form(_)
                | Self::Seek
                | Self::Death(_)
                | Self::End(..)
        )
    }

    /// What has been typed in it, if it takes text.
    pub(crate) fn typed(&self) -> Option<&str> {
        match self {
            Self::Wish(text)
            | Self::Give(text)
            | Self::TypeASetting(text)
            | Self::Fruit(text)
            | Self::TypeASeed(text) => Some(text),
            Self::Question(question, text) if question.is_typed() => Some(text),
            _ => None,
        }
    }

    /// What Esc is called here, if it does anything.
    pub(crate) fn way_out(&self) -> Option<Label> {
        match self {
            Self::Death(_) | Self::End(..) => None,
            Self::Wish(_) | Self::Form(_) | Self::Question(..) => Some(Label::Decline),
            Self::Seek => Some(Label::FarOffPlaces),
            Self::Confirm(_) => Some(Label::No),
            _ => Some(Label::Back),
        }
    }
}
