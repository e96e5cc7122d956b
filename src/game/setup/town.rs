//! Applies the `town` setting: spawns or despawns the monsters that a level has only as a town, such as the watch.

use bevy::prelude::*;

use crate::game::{
    agenda::CallSystem,
    new_game::NewGame,
    summon::spawn_near,
    world::{Map, Monster, Rulebook},
};

/// Marks a monster that was spawned because the level is a town.
#[derive(Component)]
struct Townsfolk;

pub(crate) fn set_town(world: &mut World, town: bool) {
    world.resource_mut::<Map>().site.town = town;
    let dismiss = |folk: Query<Entity, (With<Townsfolk>, With<Monster>)>,
                   mut commands: Commands| {
        folk.iter().for_each(|person| commands.entity(person).despawn());
    };
    world.call(dismiss, ());
    let rules = world.resource::<Rulebook>().clone();
    let Some(level) = world.resource::<NewGame>().level.map(|id| &rules.levels[id]) else { return };
    for (at, square) in level.squares().filter(|(_, square)| town && square.in_town) {
        let Some(kind) = square.monster else { continue };
        for person in spawn_near(world, kind, at, 1) {
            world.entity_mut(person).insert(Townsfolk);
        }
    }
}
