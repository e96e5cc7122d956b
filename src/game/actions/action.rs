//! `Action`: a verb and its targets. The game, the bot, trials and the view all use this one type.

use bevy::math::IVec2;

use crate::{
    game::{grid::Direction, world::Uid},
    rules::{
        Id, Verb,
        defs::{Choice, IntrinsicDef, Trigger},
    },
};

/// A verb and its targets, such as "read this scroll on that ball".
///
/// Trials (an action repeated to count its outcomes) also run hooks such as `Generate`, so `V` need not be a [`Verb`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action<V = Verb> {
    /// What is done.
    pub verb: V,
    /// The item that is used or dipped. With none, a quaff is from the feature beside the hero.
    pub item: Option<Uid>,
    /// The second target, if the verb or the item needs one.
    pub aim: Option<Aim>,
}

impl<V> Action<V> {
    /// An action with no targets.
    pub const fn new(verb: V) -> Self {
        Self { verb, item: None, aim: None }
    }

    /// The verb, done to an item.
    pub const fn on(verb: V, item: Uid) -> Self {
        Self { verb, item: Some(item), aim: None }
    }

    /// The same action with a second target.
    pub fn aimed(self, aim: Aim) -> Self {
        Self { aim: Some(aim), ..self }
    }
}

impl From<Action> for Action<Trigger> {
    fn from(Action { verb, item, aim }: Action) -> Self {
        Self { verb: verb.into(), item, aim }
    }
}

/// The second target of an [`Action`], such as the direction in which a wand is zapped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// The item on which a scroll or a tool is used; or the first of a verb's two items.
    Item(Uid),
    /// The NetHack symbol that is sought in a crystal ball. With none, the player is asked once the gaze has worked.
    Symbol(char),
    /// Where a wand points, or at the hero if there is none. At a feature, which one is meant if there are several.
    Direction(Direction),
    /// The answer to an item's question.
    Choice(Id<Choice>),
    /// The square that a verb is aimed at. With none, the player is asked.
    Square(IVec2),
    /// How much is donated.
    Gold(i64),
    /// The intrinsic whose power is invoked, such as jumping.
    Intrinsic(Id<IntrinsicDef>),
}
