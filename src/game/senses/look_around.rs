//! Works out which squares the hero sees.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{ChangeExtent, WorkDone},
        grid::SquareSet,
        intrinsics::Intrinsics,
        world::{Clock, InventorySummary, Map, Mind, Position, Rulebook, Sight, Viewpoint},
    },
    rules::defs::Ability,
};

/// The number of cached fields of view above which the cache is cleared.
const MAX_VIEWS: usize = 512;

/// The follow-up work after sight is recomputed: squares to remember, and whether to try other senses.
pub(crate) struct SightUpdate {
    /// The squares in sight that may not be as the hero remembers them.
    pub news: Vec<IVec2>,
    /// Whether the hero has a sense other than sight, such as telepathy.
    pub has_senses: bool,
}

pub(crate) fn look_around(
    In(change): In<ChangeExtent>,
    (rules, clock): (Res<Rulebook>, Res<Clock>),
    hero: Single<(&Position, &Intrinsics, &InventorySummary)>,
    monsters: Query<(&Position, &Mind)>,
    (map, mut sight, mut work): (Res<Map>, ResMut<Sight>, ResMut<WorkDone>),
) -> SightUpdate {
    let ((&Position { square: eye, .. }, intrinsics, summary), sight) = (*hero, &mut *sight);
    work.0 += map.size.element_product() as usize;
    let is_redrawn = map.is_changed() || rules.is_changed();
    if is_redrawn || sight.views.len() > MAX_VIEWS {
        sight.views.clear();
    }
    if is_redrawn {
        let all =
            |wanted: &dyn Fn(&IVec2) -> bool| SquareSet::of(map.size, map.squares().filter(wanted));
        (sight.clear, sight.bright) =
            (all(&|&at| !map.is_opaque(&rules, at)), all(&|&at| !map.is_dark(at)));
    }

    let (blind, seen_before) = (intrinsics.can(Ability::Blind), sight.seen.clone());
    let viewpoint =
        Viewpoint { eye, reach: if blind { 1 } else { summary.lamplight.max(1).into() }, blind };
    if is_redrawn || sight.viewpoint != viewpoint {
        sight.cast(map.size, viewpoint);
    }
    let concealed =
        monsters.iter().filter(|(_, mind)| mind.hidden).map(|(at, _)| at.square).collect();
    let hallucination_seed = intrinsics.can(Ability::Hallucinating).then_some(clock.turn);
    let is_all_new = change >= ChangeExtent::Scenery
        || is_redrawn
        || concealed != sight.concealed
        || hallucination_seed != sight.hallucination_seed;
    (sight.concealed, sight.hallucination_seed) = (concealed, hallucination_seed);
    sight.sensed.clear();
    sight.sees_invisible = intrinsics.can(Ability::SeesInvisible);

    let mut news: Vec<_> = sight.concealed.iter().copied().filter(|&at| sight.sees(at)).collect();
    if is_all_new {
        news.extend(sight.seen.iter());
    } else if !Arc::ptr_eq(&seen_before, &sight.seen) {
        news.extend(sight.seen.difference(&seen_before));
    }
    let has_senses = intrinsics.held().iter().any(|&(id, _)| rules.intrinsics[id].senses.is_some());
    SightUpdate { news, has_senses }
}
