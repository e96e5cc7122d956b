//! A show: an outcome that is forced in the Hall, and whose harm does not last.

use bevy::prelude::*;

use super::{attributes::Attributes, monster::Mind, uid::Uid};
use crate::rules::{
    Id,
    defs::{Alignment, IntrinsicDef},
};

/// The show that is on, if any. It lasts until the player's next action.
///
/// Meanwhile no monster moves, those summoned are only visiting, and death is an act.
#[derive(Resource, Default, Clone)]
pub(crate) struct Show(pub Option<BeforeTheShow>);

/// What the end of a show puts back.
#[derive(Clone)]
pub(crate) struct BeforeTheShow {
    pub hp: i64,
    pub luck: i64,
    pub attributes: Attributes,
    pub alignment: Alignment,
    pub intrinsics: Vec<Id<IntrinsicDef>>,
    pub minds: Vec<(Uid, Mind)>,
    pub town: bool,
}

impl Show {
    pub(crate) fn is_on(&self) -> bool {
        self.0.is_some()
    }
}
