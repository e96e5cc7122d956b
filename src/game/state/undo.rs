//! Undoes one try of a `Trial`, which is many times quicker than setting the trial up again.

use bevy::{
    ecs::{archetype::ArchetypeId, change_detection::Tick, component::ComponentId},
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
    /// One for each of `state.things`.
    entities: Vec<EntityMarks>,
    /// The hero's derived components, which are quicker to copy than to derive again.
    hero: (Entity, Intrinsics, InventorySummary),
}

/// How an entity stood, so that only what has changed since need be compared.
struct EntityMarks {
    entity: Entity,
    archetype: ArchetypeId,
    /// For each of its parts: the component, and when it was last changed.
    parts: Vec<(ComponentId, Option<Tick>)>,
}

fn last_changed(entity: EntityRef, id: ComponentId) -> Option<Tick> {
    entity.get_change_ticks_by_id(id).map(|it| it.changed)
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
        let (state, all) = (GameState::of(world), world.resource::<UidIndex>().all());
        let entities = all.into_iter().zip(&state.things).map(|((_, entity), thing)| {
            let ids: Vec<_> = thing.parts.iter().map(|part| part.id(world)).collect();
            let now = world.entity(entity);
            let parts = ids.into_iter().map(|id| (id, last_changed(now, id))).collect();
            EntityMarks { entity, archetype: now.archetype().id(), parts }
        });
        Self { entities: entities.collect(), state, taken, hero }
    }

    /// Restores the state, and returns whether it could. It cannot respawn an entity or remove a component.
    pub(crate) fn go_back(&mut self, world: &mut World) -> bool {
        UidIndex::despawn_after(world, self.state.uids_issued);
        let (hero, held, summary) = &self.hero;
        world.get_mut(*hero).into_iter().for_each(|now| put_back(now, held, self.taken));
        world.get_mut(*hero).into_iter().for_each(|now| put_back(now, summary, self.taken));
        let is_undone = self.state.resources.undo(world, self.taken)
            && self.state.things.iter().zip(&mut self.entities).all(|(thing, marks)| {
                world.get_entity_mut(marks.entity).is_ok_and(|mut entity| {
                    for (part, (id, then)) in thing.parts.iter().zip(&mut marks.parts) {
                        if last_changed(entity.as_readonly(), *id) != *then {
                            part.put_on(&mut entity);
                            *then = last_changed(entity.as_readonly(), *id);
                        }
                    }
                    entity.archetype().id() == marks.archetype
                })
            });
        // Whatever changes from now on has a later tick than its mark.
        world.increment_change_tick();
        is_undone
    }
}
