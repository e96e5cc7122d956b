//! Questions that suspend a turn, and the answers to them.

use bevy::prelude::*;

use super::action::Action;
use crate::rules::{Id, Item, Question, Reply, defs::MonsterDef};

/// A reply to a [`Prompt`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// Go ahead.
    Yes,
    /// Back out, or decline a wish.
    No,
    /// Wish for this item.
    Wish(Item),
    /// Polymorph into this kind of monster.
    Form(Id<MonsterDef>),
    /// Jump or teleport to this square.
    Square(IVec2),
    /// Seek this symbol in a crystal ball.
    Symbol(char),
    /// Answer a rule's [`Question`].
    Reply(Reply),
}

/// A question to the player, which suspends the turn until it is answered.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prompt {
    /// What does the hero wish for?
    Wish,
    /// Yes or no?
    Confirm(String),
    /// Which of these monsters does the hero polymorph into?
    Form(Vec<Id<MonsterDef>>),
    /// Which square? If any are listed, it must be one of those.
    Square(Vec<IVec2>),
    /// This gaze has worked. Which symbol does the hero seek? Declining seeks nothing in particular.
    Symbol(Action),
    /// At which of these squares is this action aimed?
    Target(Action, Vec<IVec2>),
    /// A rule's own question, unless it asks for a square.
    Question(Question),
}
