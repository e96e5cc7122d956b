//! The hero: body, attributes, intrinsics, pack and steps.

mod attributes;
mod body;
mod counters;
mod form;
mod gear;
mod intrinsics;
mod kit;
mod leap;
mod movement;
mod pack;
mod wish;

use std::sync::Arc;

pub use attributes::Attributes;
pub(super) use attributes::*;
use bevy::{ecs::query::QueryData, prelude::*};
pub(super) use body::*;
pub use body::{Experience, Health, Luck, Nutrition, Purse};
pub(super) use counters::*;
pub use form::Form;
pub(super) use form::*;
pub use gear::Equipped;
pub(super) use gear::*;
pub use intrinsics::Intrinsics;
pub(crate) use intrinsics::Source;
pub(super) use intrinsics::*;
pub(super) use kit::*;
pub(super) use leap::*;
pub(super) use movement::*;
pub(super) use pack::*;
use serde::{Deserialize, Serialize};
pub(super) use wish::*;

use super::{Position, Uid, flow::Energy};
use crate::rules::{Alignment, Id, RoleDef};

/// Marks the player's character.
#[derive(Component, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[require(Health, Experience, Luck, Purse, Nutrition, Energy, Counters, Sources, Intrinsics, Kit)]
pub struct Hero;

#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Calling {
    pub role: Option<Id<RoleDef>>,
    pub alignment: Alignment,
}

#[derive(Resource, Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Fruit(pub Arc<str>);

#[derive(QueryData)]
pub(super) struct HeroView {
    pub entity: Entity,
    pub uid: &'static Uid,
    pub at: &'static Position,
    pub calling: &'static Calling,
    pub health: &'static Health,
    pub experience: &'static Experience,
    pub luck: &'static Luck,
    pub purse: &'static Purse,
    pub nutrition: &'static Nutrition,
    pub attributes: &'static Attributes,
    pub intrinsics: &'static Intrinsics,
    pub counters: &'static Counters,
    pub form: Option<&'static Form>,
    pub kit: &'static Kit,
}
