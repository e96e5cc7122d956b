//! Refills the Hall, the sandbox level: puts its fountains back, and drains its floods.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{CallSystem, EffectResult, GameDice},
        dungeon::spawn_feature,
        effect_context::EffectContext,
        events::say,
        items::Items,
        new_game::NewGame,
        world::{Board, Map, Rulebook, UidIndex},
    },
    rules::{
        Id, Magic, Rules,
        defs::{EngineAnimation, EngineMessage, FeatureDef, Footing, LevelDef, TerrainDef},
    },
};

/// The level that is being played. Its file may have been edited since this game began.
pub(super) fn level<'a>(world: &World, rules: &'a Rules) -> Option<&'a LevelDef> {
    world.resource::<NewGame>().level.map(|id| &rules.levels[id])
}

/// Makes every one of the level's fountains anew.
pub(super) fn refill(world: &mut World, magic: Magic) {
    let rules = world.resource::<Rulebook>().clone();
    drain_floods(world);
    let squares = level(world, &rules).into_iter().flat_map(LevelDef::squares);
    let features = squares.filter_map(|(at, square)| Some((at, square.feature?)));
    let fountains: Vec<_> = features.filter(|(_, kind)| rules.features[*kind].fountain).collect();
    renew_features(world, &fountains, magic);
    world.call(say, EngineMessage::Refilled);
}

pub(super) fn refill_basin(world: &mut World, square: IVec2) {
    let spent = world.call(spent_features, ());
    let Some(&basin) = spent.iter().find(|(at, _)| *at == square) else {
        return world.call(say, EngineMessage::CannotDo);
    };
    renew_features(world, &[basin], Magic::Unknown);
    world.call(say, EngineMessage::BasinRefilled);
}

/// Each square on which a usable feature has been spent or has vanished, with that feature.
pub(super) fn spent_features(game: Res<NewGame>, board: Board) -> Vec<(IVec2, Id<FeatureDef>)> {
    let rules = &board.rules;
    let remains = board.map.squares().filter_map(|at| {
        let (_, kind) = board.feature_at(at)?;
        Some((at, rules.feature_before(kind)?))
    });
    let drawn = game.level.into_iter().flat_map(|id| rules.levels[id].squares());
    let vanished = drawn.filter_map(|(at, square)| Some((at, square.feature?)));
    let vanished = vanished
        .filter(|&(at, kind)| rules.features[kind].is_usable() && board.feature_at(at).is_none());
    remains.chain(vanished).collect()
}

/// Puts a new feature on each of these squares, in place of whatever is there.
pub(super) fn renew_features(
    world: &mut World,
    features: &[(IVec2, Id<FeatureDef>)],
    magic: Magic,
) {
    let mut targets = Vec::new();
    for &(at, kind) in features {
        if world.call(clear_for_fountain, at) {
            spawn_feature(world, kind, at, magic);
            targets.extend(world.resource::<Rulebook>().features[kind].fountain.then_some(at));
        }
    }
    let animate = |In(mut targets): In<Vec<IVec2>>, mut cx: EffectContext| {
        targets.retain(|&at| cx.sight.sees(at));
        cx.animate_result(EngineAnimation::Refill.id(), EffectResult { targets, ..default() });
    };
    if !targets.is_empty() {
        world.call(animate, targets);
    }
}

pub(super) fn drain_floods(world: &mut World) {
    let rules = world.resource::<Rulebook>().clone();
    for (at, square) in level(world, &rules).into_iter().flat_map(LevelDef::squares) {
        world.call(drain, (at, square.terrain));
    }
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
