//! Copies a whole game out of the world, and puts one back.

use std::sync::Arc;

use bevy::prelude::*;

use super::registry::{GameResources, StateComponent};
use crate::{
    game::{
        agenda::CallSystem,
        dungeon::disable_other_levels,
        events::{FormatOneReplaying, GameEvent, Watcher},
        intrinsics::{IntrinsicSources, Intrinsics, intrinsics_from_sources},
        recording::{Chronicler, Memoir, Recording},
        world::{CarriedBy, Hero, InventorySummary, OddsUnderWay, Rulebook, Uid, UidIndex},
    },
    rules::Rules,
};

/// A copy of a whole game's resources and entities, as plain data outside the ECS.
#[derive(Debug, Clone)]
pub(crate) struct GameState {
    pub resources: GameResources,
    pub uids_issued: u32,
    /// Every entity, on whichever level, oldest first.
    pub things: Vec<EntityState>,
}

/// A copy of one entity (the hero, a monster, a feature or an item) and its components.
#[derive(Debug, Clone)]
pub(crate) struct EntityState {
    pub uid: Uid,
    pub carrier: Option<Uid>,
    pub parts: Vec<StateComponent>,
}

impl EntityState {
    fn of(world: &World, (uid, entity): (Uid, Entity)) -> Self {
        let carrier = world.get::<CarriedBy>(entity).and_then(|by| world.get(by.0).copied());
        Self { uid, carrier, parts: StateComponent::all_of(world.entity(entity)) }
    }

    /// Inserts each of these components on `entity`, unless it has an equal one.
    pub(super) fn put_on(&self, entity: &mut EntityWorldMut) {
        self.parts.iter().for_each(|part| part.put_on(entity));
    }

    pub(crate) fn is_hero(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, StateComponent::Hero(_)))
    }
}

impl GameState {
    pub(crate) fn of(world: &World) -> Self {
        let uids = world.resource::<UidIndex>();
        let things = uids.all().into_iter().map(|named| EntityState::of(world, named)).collect();
        Self { resources: GameResources::of(world), uids_issued: uids.issued, things }
    }

    /// Puts this state in the world, in place of any game under way.
    pub(crate) fn restore(self, world: &mut World) {
        clear_game(world);
        self.resources.restore(world);
        world.resource_mut::<UidIndex>().issued = self.uids_issued;
        let entities: Vec<_> =
            self.things.iter().map(|thing| world.spawn(thing.uid).id()).collect();
        for (thing, entity) in self.things.into_iter().zip(entities) {
            let carrier = thing.carrier.and_then(|uid| world.resource::<UidIndex>().entity(uid));
            let mut entity = world.entity_mut(entity);
            thing.put_on(&mut entity);
            if let Some(carrier) = carrier {
                entity.insert(CarriedBy(carrier));
            }
        }
        world.flush();
        disable_other_levels(world);
        // The bitset is set directly, so that no intrinsic is announced as new.
        let held = world.call(intrinsics_from_sources, ());
        world.call(|In(held), mut hero: Single<&mut Intrinsics>| **hero = held, held);
    }
}

/// Removes the game under way, except its `NewGame` and its dice, and clears `Watcher::is_present`.
pub(crate) fn clear_game(world: &mut World) {
    UidIndex::despawn_all(world);
    GameResources::reset(world);
    world.remove_resource::<OddsUnderWay>();
    world.remove_resource::<Recording>();
    world.remove_resource::<Memoir>();
    world.remove_resource::<Chronicler>();
    world.remove_resource::<FormatOneReplaying>();
    world.resource_mut::<Watcher>().is_present = false;
}

/// Gives an app what it needs before any game begins.
pub(crate) fn prepare_for_games(app: &mut App, rules: Arc<Rules>) {
    app.insert_resource(Rulebook(rules))
        .add_message::<GameEvent>()
        .init_resource::<UidIndex>()
        .init_resource::<Watcher>()
        .register_required_components::<Hero, IntrinsicSources>()
        .register_required_components::<Hero, InventorySummary>();
}

/// A world for games with no window. It is driven directly, since running a schedule from inside
/// another's system can wait for ever on the threads that they share.
pub(crate) fn headless_world(rules: Arc<Rules>) -> World {
    let mut app = App::empty();
    prepare_for_games(&mut app, rules);
    std::mem::take(app.world_mut())
}
