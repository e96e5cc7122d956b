//! What an effect found to act on, which its step's `report` then tells.

use bevy::prelude::*;

use crate::{
    game::world::Uid,
    rules::{Id, defs::SpriteDef},
};

/// What a verb turned out to act on.
#[derive(Default)]
pub(crate) struct EffectResult {
    pub count: usize,
    /// Those of its squares that the player may be shown.
    pub targets: Vec<IVec2>,
    /// Where to play it from, if not from what the rule is about.
    pub source: Option<IVec2>,
    /// Who is about to stand on the target, if the effect moves somebody.
    pub mover: Option<Uid>,
    /// What the report reads as `{thing}`.
    pub thing: String,
    pub subject: Option<Id<SpriteDef>>,
}
