//! `PlayerAction`: the message that carries all input to the game.

use bevy::prelude::*;

use super::{action::Action, control::Control, prompt::Answer};
use crate::{
    game::{grid::Direction, world::Uid},
    rules::Verb,
};

/// One input from the player, and the only way to change the game. Keys, clicks, replays and the bot all send these.
#[derive(Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum PlayerAction {
    /// Move one square, or attack whatever is in the way.
    Move(Direction),
    /// Let a turn pass, searching the squares around.
    Wait,
    /// Do something whose result the rules decide: quaff, dip, gaze, pray and so on.
    Do(Action),
    /// Go up or down the stairs underfoot.
    TakeStairs,
    /// Put an item down.
    Drop(Uid),
    /// Reply to a [`Prompt`].
    Answer(Answer),
    /// Use one of the sandbox controls of the Hall.
    Control(Control),
}

impl PlayerAction {
    /// Drink from the fountain beside the hero.
    #[expect(non_upper_case_globals, reason = "it is written like the variants")]
    pub const Quaff: Self = Self::Do(Action::new(Verb::Quaff));
}

impl From<Action> for PlayerAction {
    fn from(action: Action) -> Self {
        Self::Do(action)
    }
}
