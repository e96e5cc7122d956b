//! Undoes a trial, which is many times quicker than setting it up again.

use bevy::{ecs::archetype::ArchetypeId, prelude::*};

use super::{
    Ending, Intrinsics, Map,
    flow::Focus,
    save::Thing,
    world::{Made, Memory, Uids},
};

/// A game as it stood, in which no turn will pass.
pub(super) struct Bookmark {
    map: Map,
    made: Made,
    uids_issued: u32,
    things: Vec<(Entity, ArchetypeId, Thing, Option<Intrinsics>)>,
}

impl Bookmark {
    pub fn of(world: &World) -> Self {
        let uids = world.resource::<Uids>();
        let note = |(uid, entity): (_, Entity)| {
            let found = world.entity(entity);
            (entity, found.archetype().id(), Thing::of(world, (uid, entity)), found.get().cloned())
        };
        Self {
            map: world.resource::<Map>().clone(),
            made: world.resource::<Made>().clone(),
            uids_issued: uids.issued,
            things: uids.all().into_iter().map(note).collect(),
        }
    }

    /// Returns whether it could. It cannot bring back what is gone, or take a component away.
    pub fn go_back(&self, world: &mut World) -> bool {
        Uids::despawn_after(world, self.uids_issued);
        *world.resource_mut() = self.map.clone();
        *world.resource_mut() = self.made.clone();
        *world.resource_mut() = Memory::default();
        *world.resource_mut() = Focus::default();
        !world.contains_resource::<Ending>()
            && self.things.iter().all(|(entity, archetype, thing, intrinsics)| {
                let Ok(mut entity) = world.get_entity_mut(*entity) else { return false };
                thing.put_on(&mut entity);
                if let Some(held) = intrinsics.as_ref().filter(|&held| entity.get() != Some(held)) {
                    entity.insert(held.clone());
                }
                entity.archetype().id() == *archetype
            })
    }
}
