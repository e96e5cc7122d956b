//! Events that name who acted or was acted on, so that the view need not compare snapshots.

use bevy::prelude::*;

use crate::{
    game::world::Uid,
    rules::{Attribute, Id, Stat, Verb, defs::IntrinsicDef},
};

/// Something that the hero, or a monster that the hero perceives, did or suffered.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ActorEvent {
    /// The hero or the monster.
    pub actor: Uid,
    /// Where they stand afterwards.
    pub square: IVec2,
    /// What happened.
    pub kind: ActorEventKind,
}

/// The kinds of [`ActorEvent`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum ActorEventKind {
    /// They began to do this, such as quaff. Its results follow.
    Did(Verb),
    /// They came from this square.
    Moved(IVec2, Movement),
    /// They swung at this actor, whether or not the blow lands.
    Struck(Uid),
    /// A number such as their hit points or their gold changed by this much.
    StatChanged(Stat, i64),
    /// An attribute changed by this much.
    AttributeChanged(Attribute, i64),
    /// They gained this intrinsic.
    Gained(Id<IntrinsicDef>),
}

/// How an actor got from one square to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Movement {
    /// By walking, swimming or flying to the next square.
    Step,
    /// In one leap.
    Jump,
    /// At once, without crossing the squares between.
    Teleport,
}
