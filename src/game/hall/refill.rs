//! Refills the Hall, the sandbox level: puts its fountains back, and drains its floods.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{CallSystem, EffectResult, GameDice},
        dungeon::spawn_feature,
        effect_context::EffectContext,
        items::Items,
        new_game::NewGame,
        world::{Board, Map, Rulebook, UidIndex},
    },
    rules::{
        Id, Magic,
        defs::{EngineAnimation, EngineMessage, Footing, TerrainDef},
    },
};

pub(super) fn refill(world: &mut World, magic: Magic) {
    let rules = world.resource::<Rulebook>().clone();
    let Some(level) = world.resource::<NewGame>().level.map(|id| &rules.levels[id]) else { return };
    let mut targets = Vec::new();
    // The level's file may have been edited since this game began, so only its fountains are trusted.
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
    let announce = |In(mut targets): In<Vec<IVec2>>, mut cx: EffectContext| {
        targets.retain(|&at| cx.sight.sees(at));
        cx.animate_result(EngineAnimation::Refill.id(), EffectResult { targets, ..default() });
        cx.narrator.say(EngineMessage::Refilled);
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
    uids: Res<UidIndex>,
    board: Board,
    items: Items,
    mut dice: ResMut<GameDice>,
    mut commands: Commands,
) -> bool {
    if board.footing(at) != Footing::Firm {
        return false;
    }
    let items = items.lying_at(&board, at).into_iter().filter_map(|(uid, _)| uids.entity(uid));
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
