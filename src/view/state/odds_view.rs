//! How the player is reading the odds panel: what is pointed at, and which figures are asked for.

use bevy::prelude::*;

use crate::rules::{Id, defs::Outcome};

/// On each part of the odds panel that the cursor can be on.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub(crate) enum OddsPart {
    MoreTables,
    Item,
    Aim,
    Answer,
    Row(Id<Outcome>),
    Pages,
    UntilDry(bool),
    Compare,
}

/// The part of the odds panel that the pointer, a finger or the keyboard is on.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct OddsCursor {
    pub on: Option<OddsPart>,
    /// Whether the keyboard has it, so that the arrows move it and not the hero.
    pub is_keyed: bool,
    /// Whether its row has been chosen, so that the row's card keeps out of the way until it moves.
    pub has_chosen: bool,
}

/// Which figures the odds panel gives.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct OddsOptions {
    pub is_until_dry: bool,
    /// The pack whose odds are set beside those in force.
    pub compared: Option<String>,
}

/// How many pages of the odds panel the player has turned. It wraps round.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct OddsPage(pub isize);
