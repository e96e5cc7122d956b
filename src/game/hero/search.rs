//! Finding what is hidden nearby, and mapping what is out of sight.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{ChangeExtent, EffectResult, FormulaRoller},
        effect_context::EffectContext,
        fountain::Features,
        grid::{Direction, grid_squares},
        world::{
            Board, Counters, Hidden, KnownFeature, Map, MapMemory, Mind, Monster, Rulebook, Sight,
        },
    },
    rules::{
        defs::{Expr, Footing, FormulaInput, Report},
        eval::Facts,
        text::{listed, with_article},
    },
};

/// Looks at the squares round the hero for secret doors, hidden traps and lurking monsters.
pub(crate) fn search(
    In(((when, report), facts)): In<((Expr, Report), Facts)>,
    rules: Res<Rulebook>,

    board: Board,
    mut monsters: Query<(&Monster, &mut Mind)>,
    mut roller: FormulaRoller,
    mut cx: EffectContext,
    mut commands: Commands,
) {
    let mut found = Vec::new();
    let mut finds =
        |is_door: bool| roller.roll(&when, &facts, &[(FormulaInput::Doors, is_door.into())]) != 0;
    for at in Direction::around(cx.hero()) {
        if let Some(truth) = board.map.terrain(at).and_then(|id| rules.terrains[id].conceals)
            && finds(true)
        {
            commands
                .queue(move |world: &mut World| world.resource_mut::<Map>().set_terrain(at, truth));
            found.push((at, with_article(&rules.terrains[truth].name)));
        }
        if let Some((_, kind)) = board.feature_at(at)
            && let Some(feature) = board.hidden_feature_at(at)
            && finds(false)
        {
            commands.entity(feature).remove::<Hidden>();
            found.push((at, with_article(&rules.features[kind].name)));
        }
        if let Some((monster, mut mind)) =
            board.actor_at(at).and_then(|it| monsters.get_mut(it).ok())
            && mind.hidden
            && finds(false)
        {
            mind.hidden = false;
            found.push((at, cx.name_unmasked(&rules.monsters[monster.kind], at)));
        }
    }
    if !found.is_empty() {
        cx.agenda.note(ChangeExtent::Scenery);
    }
    let (targets, names): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    cx.report(
        report,
        EffectResult { count: targets.len(), targets, thing: listed(names), ..default() },
    );
}

/// Maps the ground, and the walls that bound it, for some columns and rows to each side.
pub(crate) fn survey(
    In((across, down)): In<(u8, u8)>,
    rules: Res<Rulebook>,
    board: Board,
    sight: Res<Sight>,
    features: Features,
    counters: Single<&Counters>,
    mut memory: ResMut<MapMemory>,
) -> EffectResult {
    let (reach, mut count) = (IVec2::new(across.into(), down.into()), 0);
    let is_open = |at| board.footing(at) != Footing::Solid;
    let near = grid_squares(reach * 2 + 1).map(|offset| sight.eye() + offset - reach);
    for at in near.filter(|&at| is_open(at) || Direction::around(at).any(is_open)) {
        let Some(known) = memory.of_square(board.map.size, at).filter(|it| it.terrain.is_none())
        else {
            continue;
        };
        known.feature = features.visible_at(&board, at).map(|feature| {
            KnownFeature::of(&rules, feature, || counters.of_the_world(&rules, &board.map))
        });
        (known.terrain, count) = (board.map.terrain(at), count + 1);
    }
    EffectResult { count, ..default() }
}
