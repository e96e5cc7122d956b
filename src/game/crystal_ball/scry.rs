//! The `Scry` step: what a successful gaze finds.

use bevy::prelude::*;

use crate::game::{
    agenda::{CurrentEffect, EffectResult},
    detection::Detector,
};

/// Shows everything on the level that is of the class sought. Monsters stay known for `turns`.
pub(crate) fn scry(
    In(turns): In<i64>,
    current: Res<CurrentEffect>,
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
    EffectResult { thing: class.name.clone(), ..detector.result(squares.concat()) }
}
