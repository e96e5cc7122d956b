//! Ids that survive saving and loading, unlike `Entity`.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    platform::collections::HashMap,
    prelude::*,
};

/// A stable id for one entity throughout a game. Wherever order matters, entities are sorted by it.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
#[reflect(Component)]
#[component(immutable, on_insert = register, on_discard = unregister)]
pub struct Uid(pub(crate) u32);

/// Issues each new `Uid`, and looks up the `Entity` that has one.
#[derive(Resource, Debug, Default)]
pub(crate) struct UidIndex {
    entities: HashMap<Uid, Entity>,
    pub issued: u32,
}

impl UidIndex {
    pub(crate) fn entity(&self, uid: Uid) -> Option<Entity> {
        self.entities.get(&uid).copied()
    }

    /// Everything in the game, on whichever level, oldest first.
    pub(crate) fn all(&self) -> Vec<(Uid, Entity)> {
        let mut all: Vec<_> = self.entities.iter().map(|(&uid, &entity)| (uid, entity)).collect();
        all.sort();
        all
    }

    pub(crate) fn spawn(world: &mut World, bundle: impl Bundle) -> (Uid, Entity) {
        let mut uids = world.resource_mut::<Self>();
        uids.issued += 1;
        let uid = Uid(uids.issued);
        (uid, world.spawn((uid, bundle)).id())
    }

    /// Removes all but the first `kept` things that were made.
    pub(crate) fn despawn_after(world: &mut World, kept: u32) {
        for nth in kept..std::mem::replace(&mut world.resource_mut::<Self>().issued, kept) {
            if let Some(entity) = world.resource::<Self>().entity(Uid(nth + 1)) {
                world.despawn(entity);
            }
        }
    }

    pub(crate) fn despawn_all(world: &mut World) {
        let all = std::mem::take(&mut *world.resource_mut::<Self>());
        for entity in all.entities.into_values() {
            // A carried item may already have been despawned with its carrier.
            world.try_despawn(entity).ok();
        }
    }
}

fn register(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&uid) = world.get::<Uid>(entity) {
        world.resource_mut::<UidIndex>().entities.insert(uid, entity);
    }
}

fn unregister(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&uid) = world.get::<Uid>(entity) {
        world.resource_mut::<UidIndex>().entities.remove(&uid);
    }
}
