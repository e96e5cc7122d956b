//! Undoes a trial, which is many times quicker than setting it up again.

use bevy::{
    ecs::{archetype::ArchetypeId, change_detection::Tick},
    prelude::*,
};

use super::{
    ending::Ending,
    hero::{Intrinsics, Kit},
    save::Thing,
    world::{Made, Map, Memory, Uids},
};

/// A game as it stood, in which no turn will pass.
pub(super) struct Bookmark {
    map: Map,
    made: Made,
    memory: Memory,
    taken: Tick,
    uids_issued: u32,
    things: Vec<(Entity, ArchetypeId, Thing, Option<(Intrinsics, Kit)>)>,
}

impl Bookmark {
    pub fn of(world: &mut World) -> Self {
        let (taken, world) = (world.increment_change_tick(), &*world);
        let uids = world.resource::<Uids>();
        let note = |(uid, entity): (_, Entity)| {
            let found = world.entity(entity);
            (
                entity,
                found.archetype().id(),
                Thing::of(world, (uid, entity)),
                found.get().cloned().zip(found.get().cloned()),
            )
        };
        Self {
            map: world.resource::<Map>().clone(),
            made: world.resource::<Made>().clone(),
            memory: world.resource::<Memory>().clone(),
            taken,
            uids_issued: uids.issued,
            things: uids.all().into_iter().map(note).collect(),
        }
    }

    /// Returns whether it could. It cannot bring back what is gone, or take a component away.
    pub fn go_back(&self, world: &mut World) -> bool {
        Uids::despawn_after(world, self.uids_issued);
        put_back(world.resource_mut(), &self.map, self.taken);
        put_back(world.resource_mut(), &self.made, self.taken);
        put_back(world.resource_mut(), &self.memory, self.taken);
        !world.contains_resource::<Ending>()
            && self.things.iter().all(|(entity, archetype, thing, derived)| {
                let Ok(mut entity) = world.get_entity_mut(*entity) else { return false };
                thing.put_on(&mut entity);
                if let Some((held, kit)) = derived {
                    entity.get_mut().into_iter().for_each(|now| put_back(now, held, self.taken));
                    entity.get_mut().into_iter().for_each(|now| put_back(now, kit, self.taken));
                }
                entity.archetype().id() == *archetype
            })
    }
}

/// Copies `original` over `value`, unless nothing has touched that since it was last put back.
fn put_back<T: Clone>(mut value: Mut<T>, original: &T, then: Tick) {
    if value.last_changed() != then {
        value.clone_from(original);
        value.set_last_changed(then);
    }
}
