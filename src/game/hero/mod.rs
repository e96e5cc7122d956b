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

pub(crate) use attributes::{
    Attributes, improve_attribute, lose_attribute, raise_attributes, restore_attributes,
    show_training, train_attribute,
};
use bevy::{ecs::query::QueryData, prelude::*};
pub use body::Health;
pub(crate) use body::{Experience, Luck, Nutrition, Purse, change_stat, die, take_damage};
pub(crate) use counters::{Counters, set_counter};
pub(crate) use form::{Form, count_down_form, polymorph, revert};
pub(crate) use gear::{Equipped, equip, make_room_for, toggle_equipped};
pub use intrinsics::Intrinsics;
pub(crate) use intrinsics::{
    Source, Sources, count_down_intrinsics, cure, derive_intrinsics, due_intrinsics, grant, hush,
    revoke,
};
pub(crate) use kit::{Kit, due_kit, take_stock};
pub(crate) use leap::{jump, teleport};
pub(crate) use movement::{arrive, climb_out, step};
pub(crate) use pack::{
    Backpack, InPack, KeptApart, Letter, drop_item, pick_up, run_for_each_carried,
    run_for_one_carried, stow,
};
use serde::{Deserialize, Serialize};
pub(crate) use wish::wish;

use super::{
    flow::Energy,
    world::{Position, Uid},
};
use crate::rules::{
    Id,
    defs::{Alignment, RoleDef},
};

/// Marks the player's character.
#[derive(Component, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[require(Health, Experience, Luck, Purse, Nutrition, Energy, Counters, Sources, Intrinsics, Kit)]
pub struct Hero;

#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Calling {
    pub role: Option<Id<RoleDef>>,
    pub alignment: Alignment,
}

#[derive(Resource, Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Fruit(pub Arc<str>);

#[derive(QueryData)]
pub(crate) struct HeroView {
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
