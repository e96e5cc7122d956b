//! What an effect acted on, for its step's `report` to show and describe.

use bevy::prelude::*;

use crate::{
    game::world::Uid,
    rules::{Id, defs::SpriteDef},
};

/// The things that an effect acted on, such as the monsters that a detection found.
#[derive(Default)]
pub(crate) struct EffectResult {
    pub count: usize,
    /// The affected squares that the player may be shown.
    pub targets: Vec<IVec2>,
    /// Where the animation starts, if not at the rule's feature or foe.
    pub source: Option<IVec2>,
    /// Who is about to stand on the target, if the effect moves somebody.
    pub mover: Option<Uid>,
    /// The text that fills `{thing}` in the report's message.
    pub thing: String,
    pub subject: Option<Id<SpriteDef>>,
    /// The share of its victim's full health that a blow took.
    pub harm: f32,
    /// The square of a monster that takes the hero's part in the animation, as when it strikes another.
    pub stand_in: Option<IVec2>,
}
