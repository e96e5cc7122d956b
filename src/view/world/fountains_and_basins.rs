//! The figures of features: fountains, dry basins, sinks, torches and the rest.
//!
//! A fountain that dries becomes the feature `dry_fountain`, and so takes that sprite here. The
//! animation that leads up to it is in `assets/effects/fountain/drying.ron`.

use bevy::prelude::*;

use super::figure::{Figure, FigureKey, Stance};
use crate::{game::world::KnownFeature, rules::Rules, view::playback::Shown};

/// The feature that the player knows to be on a square. A fountain's `looks` pick its sprite and its light.
pub(super) fn feature_figure(
    rules: &Rules,
    shown: &Shown,
    square: IVec2,
    known: KnownFeature,
) -> Figure {
    let stance = if rules.features[known.kind].flat { Stance::Flat } else { Stance::Standing };
    let (sprite, light) = known.appearance(rules);
    Figure {
        in_sight: shown.sees(square),
        lights: light.into_iter().collect(),
        ..Figure::new(FigureKey::Feature(square), square, sprite, stance)
    }
}
