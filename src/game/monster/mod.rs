//! Monsters: how they arrive, think, fight and leave.

mod arrival;
mod behaviour;
mod brawl;
mod combat;
mod death;
mod mood;
mod path;
mod recovery;
mod theft;

pub(super) use arrival::*;
pub(super) use behaviour::*;
use bevy::prelude::*;
pub(super) use brawl::*;
pub(super) use combat::*;
pub(super) use death::*;
pub(super) use mood::*;
pub(super) use recovery::*;
use serde::{Deserialize, Serialize};
pub(super) use theft::*;

use super::flow::Energy;
use crate::rules::{Id, MonsterDef};

/// A monster.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[require(Energy)]
#[non_exhaustive]
pub struct Monster {
    /// What it is.
    pub kind: Id<MonsterDef>,
    /// Its level, which rises with depth and with the hero's.
    pub level: i64,
}

/// What a monster wants.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mind {
    /// Whether it attacks the hero.
    pub hostile: bool,
    /// Whether it sleeps.
    pub asleep: bool,
    /// Whether it is the hero's pet.
    pub tame: bool,
    /// Whether it lies in wait, unseen or in disguise.
    pub hidden: bool,
    /// The turns for which it will go on fleeing.
    pub fleeing: i64,
    /// Whether it was peaceful until the hero attacked it.
    pub(super) wronged: bool,
    /// Where it last knew the hero to be.
    pub(super) quarry: Option<IVec2>,
}
