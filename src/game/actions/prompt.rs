//! Questions that suspend a turn, and the answers to them.

use bevy::prelude::*;

use crate::rules::{Id, Item, defs::MonsterDef};

/// A reply to a [`Prompt`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// Go ahead.
    Yes,
    /// Back out, or decline a wish.
    No,
    /// Wish for this.
    Wish(Item),
    /// Become this.
    Form(Id<MonsterDef>),
    /// Go here.
    Square(IVec2),
}

/// A question that suspends the turn.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prompt {
    /// What does the hero wish for?
    Wish,
    /// Yes or no?
    Confirm(String),
    /// Which of these does the hero become?
    Form(Vec<Id<MonsterDef>>),
    /// Which square? If any are listed, it must be one of those.
    Square(Vec<IVec2>),
}
