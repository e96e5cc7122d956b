//! A request to play one of the rules' animations.

use bevy::prelude::*;

use crate::{
    game::{grid::Direction, world::Uid},
    rules::{
        Id,
        defs::{AnimationDef, SpriteDef},
    },
};

/// A request to play an animation that the rules define, with the squares and actors that it plays on.
#[derive(Debug, Clone, PartialEq)]
pub struct Animation {
    pub(crate) id: Id<AnimationDef>,
    pub(crate) hero: AnchorPoint,
    pub(crate) source: AnchorPoint,
    pub(crate) targets: Vec<AnchorPoint>,
    /// The sprite of the item or monster that it is about.
    pub(crate) subject: Option<Id<SpriteDef>>,
    /// The share of its victim's full health that a blow took, from 0 to 1.
    pub(crate) harm: f32,
    /// The way in which the hero aimed, if she did.
    pub(crate) aim: Option<Direction>,
}

/// A square that an animation plays on, and the actor there whose sprite it may move or alter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct AnchorPoint {
    pub square: IVec2,
    /// With no actor, the animation alters the feature on the square.
    pub actor: Option<Uid>,
}

impl AnchorPoint {
    pub(crate) fn of(actor: Uid, square: IVec2) -> Self {
        Self { square, actor: Some(actor) }
    }
}

impl Animation {
    pub(crate) fn on(id: Id<AnimationDef>, hero: AnchorPoint) -> Self {
        Self { id, hero, source: hero, targets: Vec::new(), subject: None, harm: 0.0, aim: None }
    }

    /// Its id in the rules, such as `"dry_up"`.
    pub fn id(&self) -> &'static str {
        self.id.as_str()
    }
}
