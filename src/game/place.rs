//! The `Place` step: puts a feature, an item or a terrain on a square.

use bevy::prelude::*;

use super::{
    agenda::{CallSystem, EffectResult, GameDice},
    dungeon::spawn_feature,
    effect_context::EffectContext,
    items::{let_fall, spawn_random_item},
    world::{Board, Map, Rulebook, UidIndex},
};
use crate::rules::{
    Item, Magic,
    defs::{Footing, PlaceAt, Placed, Report},
    eval::Placing,
    text::with_article,
};

/// How many of the free squares nearest the source are tried for one that is bare.
const NEAR_SQUARES: usize = 24;

pub(crate) fn place(world: &mut World, placing: Placing) {
    let (rules, square) = (world.resource::<Rulebook>().clone(), world.call(find_square, &placing));
    let mut placed = None;
    if let Some(square) = square {
        placed = match placing.what {
            Placed::Feature(kind) => {
                world.call(clear_feature, square);
                spawn_feature(world, kind, square, Magic::Unknown);
                Some((with_article(&rules.features[kind].name), Some(rules.features[kind].sprite)))
            }
            Placed::Item(kind) => spawn_random_item(world, Item::plain(&rules.items[kind]), ())
                .and_then(|uid| world.resource::<UidIndex>().entity(uid))
                .map(|entity| {
                    let_fall(world.resource::<Map>().place(square)).apply(world.entity_mut(entity));
                    (rules.items[kind].indefinite(), Some(rules.items[kind].sprite))
                }),
            Placed::Terrain(kind) => {
                if rules.terrains[kind].footing != Footing::Firm {
                    world.call(clear_feature, square);
                }
                world.resource_mut::<Map>().set_terrain(square, kind);
                Some((rules.terrains[kind].name.clone(), None))
            }
        };
    }
    let result = placed.map(|(thing, subject)| EffectResult {
        count: 1,
        targets: Vec::from_iter(square),
        thing,
        subject,
        ..default()
    });
    world.call(report, (placing.report, result.unwrap_or_default()));
}

fn report(In((report, mut result)): In<(Report, EffectResult)>, mut cx: EffectContext) {
    result.targets.retain(|&square| cx.sight.sees(square));
    cx.report(report, result);
}

fn find_square(
    InRef(placing): InRef<Placing>,
    board: Board,
    mut dice: ResMut<GameDice>,
    cx: EffectContext,
) -> Option<IVec2> {
    let fits = |&square: &IVec2| fits(&board, placing.what, square, cx.hero());
    match placing.at {
        PlaceAt::Source => Some(cx.source() + placing.offset).filter(fits),
        PlaceAt::Hero => Some(cx.hero() + placing.offset).filter(fits),
        PlaceAt::Near => {
            let free =
                board.nearest_free(cx.source() + placing.offset, NEAR_SQUARES, &[], &mut dice);
            free.into_iter().filter(|&square| !board.is_occupied(square)).find(fits)
        }
    }
}

/// Nothing is walled in, the hero keeps their footing, and no feature is lost that a flood would not wash away.
fn fits(board: &Board, what: Placed, square: IVec2, hero: IVec2) -> bool {
    let rules = &board.rules;
    let is_inside = square.cmpgt(IVec2::ZERO).all() && square.cmplt(board.map.size - 1).all();
    let is_clear =
        board.feature_at(square).is_none_or(|(_, kind)| rules.features[kind].washes_away);
    match what {
        Placed::Item(_) => !board.is_blocked(square),
        Placed::Feature(kind) => {
            let is_in_the_way = rules.features[kind].blocks && board.actor_at(square).is_some();
            is_clear && !is_in_the_way && board.footing(square) == Footing::Firm
        }
        Placed::Terrain(kind) => {
            is_inside
                && match rules.terrains[kind].footing {
                    Footing::Firm => true,
                    Footing::Water => is_clear && square != hero,
                    Footing::Solid => !board.is_occupied(square),
                }
        }
    }
}

fn clear_feature(In(square): In<IVec2>, board: Board, uids: Res<UidIndex>, mut commands: Commands) {
    if let Some(feature) = board.feature_at(square).and_then(|(uid, _)| uids.entity(uid)) {
        commands.entity(feature).despawn();
    }
}
