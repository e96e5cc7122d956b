//! The `Scry` step: what a successful gaze finds.

use bevy::prelude::*;

use crate::game::{
    agenda::{CurrentEffect, EffectResult},
    detection::Detector,
    world::Sight,
};

/// Shows everything on the level that is of the class sought. Monsters stay known for `turns`.
pub(crate) fn scry(
    In(turns): In<i64>,
    current: Res<CurrentEffect>,
    sight: Res<Sight>,
    mut detector: Detector,
) -> EffectResult {
    let rules = detector.rules.clone();
    let Some(class) = current.sought.and_then(|symbol| rules.class_of(symbol)) else {
        return default();
    };
    let squares = [
        detector.monsters(Some(class.id), turns),
        detector.items(Some(class.id)),
        detector.features(class.id),
        detector.terrain(class.id),
    ];
    let mut result = detector.result(squares.concat());
    // The view flies to the first few, and what is in plain sight is no news.
    result.targets.sort_by_key(|&square| sight.sees(square));
    EffectResult { thing: class.name.clone(), subject: rules.picture_of(class.id), ..result }
}
