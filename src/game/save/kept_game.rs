//! `KeptGame`: a game that is put aside in memory, as the Hall is while the Gallery plays.

use bevy::prelude::*;

use super::snapshot::Snapshot;
use crate::game::{
    events::{GameEvent, Watcher},
    turn::resolve,
    world::{Rulebook, Show},
};

/// A game with no recording. Applied as a `Command`, it goes on in place of any other.
#[derive(Resource)]
pub(crate) struct KeptGame(Snapshot, Show);

impl KeptGame {
    pub(crate) fn of(world: &World) -> Self {
        Self(Snapshot::of(world), world.resource::<Show>().clone())
    }
}

impl Command for KeptGame {
    type Out = ();

    fn apply(self, world: &mut World) {
        let Self(mut game, show) = self;
        game.repair(world.resource::<Rulebook>());
        world.write_message(GameEvent::Began);
        game.state.restore(world);
        world.insert_resource(show);
        world.resource_mut::<Watcher>().is_present = true;
        resolve(world);
        world.write_message(GameEvent::Waiting);
    }
}
