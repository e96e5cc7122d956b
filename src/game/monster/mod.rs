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

pub(crate) use arrival::{
    Visitor, change_shape, dismiss_visitors, spawn_monster, spawn_near, summon,
};
pub(crate) use behaviour::take_moves;
use bevy::prelude::*;
pub(crate) use brawl::brawl;
pub(crate) use combat::{attack, hurt, rouse, strike, touch};
pub(crate) use death::{drown, perish, slay};
pub(crate) use mood::{anger, frighten, lull, unmask};
pub(crate) use recovery::recover;
use serde::{Deserialize, Serialize};
pub(crate) use theft::{steal, teleport};

use super::flow::Energy;
use crate::rules::{Id, defs::MonsterDef};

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
