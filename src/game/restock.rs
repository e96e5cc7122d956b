//! Putting back what a level's file gives it: its fountains, and its townsfolk.

use bevy::prelude::*;

use super::{
    Rulebook,
    flow::{Call, Found, GameDice, Stage},
    monster::{Monster, spawn_near},
    setup::NewGame,
    world::{Board, Map, Uids, spawn_feature},
};
use crate::rules::{
    Id, Magic,
    defs::{EngineAnimation, EngineMessage, Footing, TerrainDef},
};

/// On a monster that is there because the level is a town.
#[derive(Component)]
struct Townsfolk;

pub(super) fn set_town(world: &mut World, town: bool) {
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

pub(super) fn refill(world: &mut World, magic: Magic) {
    let rules = world.resource::<Rulebook>().clone();
    let Some(level) = world.resource::<NewGame>().level.map(|id| &rules.levels[id]) else { return };
    let mut targets = Vec::new();
    // The level's file may have been redrawn since this game began, so only its fountains are trusted.
    for (at, square) in level.squares() {
        world.call(drain, (at, square.terrain));
        let Some(kind) = square.feature.filter(|&kind| rules.features[kind].fountain) else {
            continue;
        };
        if world.call(clear_for_fountain, at) {
            spawn_feature(world, kind, at, magic);
            targets.push(at);
        }
    }
    let announce = |In(mut targets): In<Vec<IVec2>>, mut stage: Stage| {
        targets.retain(|&at| stage.sight.sees(at));
        stage.show_with(EngineAnimation::Refill.id(), Found { targets, ..default() });
        stage.narrator.say(EngineMessage::Refilled);
    };
    world.call(announce, targets);
}

fn drain(
    In((at, terrain)): In<(IVec2, Id<TerrainDef>)>,
    rules: Res<Rulebook>,
    mut map: ResMut<Map>,
) {
    if map.footing(&rules, at) == Footing::Water && rules.terrains[terrain].floods {
        map.set_terrain(at, terrain);
    }
}

/// Moves aside whoever stands where a fountain was. Returns whether the square is now clear.
fn clear_for_fountain(
    In(at): In<IVec2>,
    uids: Res<Uids>,
    board: Board,
    mut dice: ResMut<GameDice>,
    mut commands: Commands,
) -> bool {
    if board.footing(at) != Footing::Firm {
        return false;
    }
    let items = board.items_at(at).into_iter().filter_map(|(uid, _)| uids.entity(uid));
    let displaced: Vec<_> = items.chain(board.actor_at(at)).collect();
    let aside = board.nearest_free(at, 2, &[], &mut dice).into_iter().find(|&free| free != at);
    for thing in displaced {
        let Some(aside) = aside else { return false };
        commands.entity(thing).insert(board.map.place(aside));
    }
    if let Some(old) = board.feature_at(at).and_then(|(uid, _)| uids.entity(uid)) {
        commands.entity(old).despawn();
    }
    true
}
