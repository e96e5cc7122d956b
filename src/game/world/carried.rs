//! Who has an item, and whether it is in use.

use bevy::prelude::*;

/// Marks an item that the hero wears or wields.
#[derive(Component, Debug, Clone, Default, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Equipped;

/// The hero or monster who has this item.
#[derive(Component, Debug, Clone, Copy, Reflect)]
#[reflect(Component)]
#[relationship(relationship_target = Carrying)]
pub struct CarriedBy(pub Entity);

/// The items that a hero or monster has. Absent while there are none.
#[derive(Component, Debug, Reflect)]
#[reflect(Component)]
#[relationship_target(relationship = CarriedBy, linked_spawn)]
pub struct Carrying(Vec<Entity>);

/// Marks an item that lies where the player chose to put it, so that exploring leaves it there.
#[derive(Component, Debug, Clone, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct PutDown;
