//! `Intent`: what a key, a button or a row of a menu means.

use bevy::prelude::*;

use super::{
    dialog::Dialog,
    odds_selection::OddsSelection,
    requests::{GoTo, HallCommand, PackCommand, ViewerCommand},
};
use crate::{
    game::{Action, Direction, PlayerAction, autopilot::AutoMove},
    rules::Verb,
    view::settings::Settings,
};

/// What the player means by a key or a click. On an interface node, it makes the node a button.
#[derive(Component, Debug, Clone, PartialEq)]
pub(crate) enum Intent {
    /// Closes any dialog, and acts.
    Act(PlayerAction),
    /// Acts, and leaves the dialog open.
    ActAndStay(PlayerAction),
    /// Does a verb, first asking for whatever it takes.
    Verb(Verb),
    AutoMove(AutoMove),

    /// Moves the look cursor if there is one, and otherwise the hero.
    Step(Direction),
    Look,
    ClickSquare(IVec2),
    ToggleFloorMap,
    Zoom(isize),
    ToggleMute,
    /// Puts this text on the clipboard.
    Copy(String),

    /// Shows the table of odds that is this many places on.
    SwitchOdds(isize),
    /// Shows this table, and closes any dialog.
    SelectOdds(Box<OddsSelection>),
    /// Whether the odds are those of trying until dry.
    UntilDry(bool),
    /// Sets the odds under this pack beside those in force.
    Compare(Option<String>),
    Hall(HallCommand),
    /// Turns the odds by this many pages.
    TurnOdds(isize),
    HideFaults,
    MoreFaults,

    Open(Dialog),
    /// Puts this in place of the dialog that is open.
    Swap(Dialog),
    Back,
    /// Moves a menu's cursor by this many rows.
    Cursor(isize),
    /// Takes the row or the square that the cursor is on.
    Choose,
    ChooseRow(usize),
    /// Turns the row that the cursor is on down or up.
    Adjust(isize),
    /// Replaces what has been typed.
    Retype(String),

    ChangeSettings(Box<Settings>),
    Packs(PackCommand),
    Viewer(ViewerCommand),
    Go(GoTo),
    /// Goes there, though the game could not be saved.
    GoUnsaved(GoTo),
}

impl From<OddsSelection> for Intent {
    fn from(selection: OddsSelection) -> Self {
        Self::SelectOdds(Box::new(selection))
    }
}

impl From<Action> for Intent {
    fn from(action: Action) -> Self {
        Self::Act(action.into())
    }
}
