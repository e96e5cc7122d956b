//! Where things are, and an index from squares to what is on them.

use std::hash::{Hash, Hasher};

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    platform::collections::HashMap,
    prelude::*,
};
use smallvec::SmallVec;

/// Where something stands or lies. A carried item has none. To move a thing, insert a new one.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[component(immutable, on_insert = occupy, on_discard = vacate)]
pub struct Position {
    /// The level that it is on.
    pub level: LevelId,
    /// The column and row, from the top left.
    pub square: IVec2,
}

/// Hashes a position as one number, since squares are looked up many times a turn.
impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [x, y] = self.square.as_u16vec2().to_array();
        state.write_u64(u64::from(self.level.0) << 32 | u64::from(y) << 16 | u64::from(x));
    }
}

/// A spatial index from each position to the entities there, kept up to date by `Position`'s component hooks.
#[derive(Resource, Debug, Default)]
pub(crate) struct Occupants(pub(crate) HashMap<Position, SmallVec<[Entity; 2]>>);

fn occupy(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&at) = world.get::<Position>(entity) {
        world.resource_mut::<Occupants>().0.entry(at).or_default().push(entity);
    }
}

fn vacate(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&at) = world.get::<Position>(entity) {
        world.resource_mut::<Occupants>().0.entry(at).or_default().retain(|other| *other != entity);
    }
}

/// Identifies one level within a game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
pub struct LevelId(pub(crate) u16);
