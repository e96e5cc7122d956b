//! What the player can ask of the window, apart from actions in the game.

use std::path::PathBuf;

use bevy::prelude::*;

use super::odds_selection::OddsSelection;
use crate::rules::{
    Id,
    defs::{Outcome, RoleDef},
};

/// Something that only the Hall does.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum HallCommand {
    /// Makes this outcome happen. In the Gallery, it goes to the outcome's scene.
    Stage(Box<OddsSelection>, Id<Outcome>),
    Tidy,
    /// Switches between shows and real fights.
    SwitchFights,
    WatchTheGallery,
    /// Moves the keyboard's cursor on to the odds.
    PickARow,
    SkipTheTour,
}

/// A request from the Mods menu or from F5: switch, reorder or reload packs.
#[derive(Message, Debug, Clone, PartialEq)]
pub(crate) enum PackCommand {
    /// Switches a pack on (`true`) or off.
    Switch(String, bool),
    /// Earlier or later in the order.
    Shift(String, isize),
    Reload,
    /// Looks again for packs to offer.
    Browse,
}

/// A request to leave the present screen or game. A Descent under way is saved first.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum GoTo {
    Title,
    /// A new Descent, in this role and with this seed, if they are given.
    Descend(Option<Id<RoleDef>>, Option<u64>),
    /// The replay in this file.
    Watch(PathBuf),
    /// The Descent saved in this file.
    Continue(PathBuf),
    Gallery,
    /// The Gallery's first reel, as the idle title plays it.
    IdleReel,
    /// Out of the Gallery: to the Hall as it was left, or else to the title.
    Back,
    Quit,
}

/// A control of the Gallery or of a replay.
#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ViewerCommand {
    Pause,
    /// Advance by one frame of a scene, or one action of a replay.
    Step,
    /// Switch slow motion on or off.
    Slow,
    /// Switch the looping of one scene on or off.
    Loop,
    /// Make a replay faster or slower, by this many steps.
    ChangeSpeed(isize),
    /// Move on or back by this many scenes.
    Skip(isize),
    /// Open the pictures of the scenes.
    List,
    /// Show the scene at this place in the programme.
    Show(usize),
    /// Show the scene of this outcome, in the present scene's chapter.
    ShowOutcome(Id<Outcome>),
}

/// Asks `view::screens` to go somewhere, before the next frame.
#[derive(Message, Debug, Clone)]
pub(crate) struct ScreenChange {
    pub to: GoTo,
    /// False once the player has chosen to leave a game that cannot be saved.
    pub must_save: bool,
}
