//! Undoes one try of a `Trial`, which is many times quicker than setting the trial up again.

use bevy::{
    ecs::{archetype::ArchetypeId, change_detection::Tick},
    prelude::*,
};

use super::{game_state::GameState, macros::put_back};
use crate::game::{
    agenda::CallSystem,
    intrinsics::Intrinsics,
    world::{InventorySummary, UidIndex},
};

/// A copy of a game's state, which a `Trial` restores before each try.
pub(crate) struct UndoPoint {
    state: GameState,
    taken: Tick,
    /// For each of `state.things`: its entity, and the archetype that the entity had.
    entities: Vec<(Entity, ArchetypeId)>,
    /// The hero's derived components, which are quicker to copy than to derive again.
    hero: (Entity, Intrinsics, InventorySummary),
}

impl UndoPoint {
    pub(crate) fn of(world: &mut World) -> Self {
        let hero = world.call(
            |hero: Single<(Entity, &Intrinsics, &InventorySummary)>| {
                (hero.0, hero.1.clone(), hero.2.clone())
            },
            (),
        );
        let taken = world.increment_change_tick();
        let all = world.resource::<UidIndex>().all().into_iter();
        let entities =
            all.map(|(_, entity)| (entity, world.entity(entity).archetype().id())).collect();
        Self { state: GameState::of(world), taken, entities, hero }
    }

    /// Restores the state, and returns whether it could. It cannot respawn an entity or remove a component.
    pub(crate) fn go_back(&self, world: &mut World) -> bool {
        UidIndex::despawn_after(world, self.state.uids_issued);
        let (hero, held, summary) = &self.hero;
        world.get_mut(*hero).into_iter().for_each(|now| put_back(now, held, self.taken));
        world.get_mut(*hero).into_iter().for_each(|now| put_back(now, summary, self.taken));
        self.state.resources.undo(world, self.taken)
            && self.state.things.iter().zip(&self.entities).all(|(thing, &(entity, archetype))| {
                world.get_entity_mut(entity).is_ok_and(|mut entity| {
                    thing.put_on(&mut entity);
                    entity.archetype().id() == archetype
                })
            })
    }
}
