//! What the player can ask to have done, and why it ends.

use bevy::prelude::*;

use crate::rules::defs::EngineMessage;

/// A move that is made for the player, one step at a time, such as exploring.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum AutoMove {
    Square(IVec2),
    /// Goes to a square, and takes what lies there.
    Fetch(IVec2),
    Stairs {
        onward: bool,
    },
    Explore,
    Rest,
    /// One blow at the nearest enemy, or one step towards it.
    Fight,
}

impl AutoMove {
    /// Whether the player has said where to go, which may be away from danger.
    pub(super) fn is_travel(self) -> bool {
        matches!(self, Self::Square(_) | Self::Fetch(_) | Self::Stairs { .. })
    }
}

/// Why an automatic move goes no further.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Stop {
    /// It is over, or the game has said why it cannot go on.
    Done,
    /// The message to show, and its `{thing}`.
    Because(EngineMessage, String),
    /// The player must choose between several stairs, which lead onward or else back.
    WhichStairs { onward: bool },
    /// The player must choose what to pick up.
    WhichItem,
}

impl From<EngineMessage> for Stop {
    fn from(message: EngineMessage) -> Self {
        Self::Because(message, String::new())
    }
}
