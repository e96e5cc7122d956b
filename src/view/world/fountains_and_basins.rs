//! The figures and tiles of features: fountains, dry basins, sinks, torches and the rest.
//!
//! A fountain that dries becomes the feature `dry_fountain`, whose basin and cracked paving are tiles. The
//! animation that leads up to it is in `assets/effects/fountain/drying.ron`.

use bevy::{math::UVec2, prelude::*};

use super::{
    figure::{Figure, FigureKey, Stance},
    known_terrain::{KnownTerrain, corners},
    tileset::TileFrames,
};
use crate::{
    game::{grid::grid_squares, world::KnownFeature},
    rules::{
        Rules,
        defs::{FeatureDef, SpriteDef, TILE, TerrainArt},
    },
    view::playback::Shown,
};

/// The feature that the player knows to be on a square. A fountain's `looks` pick its sprite and its light.
pub(super) fn feature_figure(
    rules: &Rules,
    shown: &Shown,
    square: IVec2,
    known: KnownFeature,
) -> Figure {
    let def = &rules.features[known.kind];
    let stance = if def.flat { Stance::Flat } else { Stance::Standing };
    let (sprite, light) = known.appearance(rules);
    Figure {
        in_sight: shown.sees(square),
        has_a_tiled_base: is_tiled(rules, def),
        lights: light.into_iter().collect(),
        ..Figure::new(FigureKey::Feature(square), square, sprite, stance)
    }
}

/// Tiles can draw only a still sprite that fits them, whatever a feature has inherited.
fn is_tiled(rules: &Rules, feature: &FeatureDef) -> bool {
    let SpriteDef { picture, offset, .. } = &rules.sprites[feature.sprite];
    let fits = picture.width <= FeatureDef::BASE_SIDE * TILE
        && offset.0 == 0
        && (-8..=0).contains(&offset.1);
    feature.tiled
        && feature.looks.is_empty()
        && fits
        && picture.frames() == 1
        && picture.glow.is_empty()
}

impl KnownTerrain<'_> {
    fn feature(&self, square: IVec2) -> Option<&FeatureDef> {
        Some(&self.rules.features[self.layout.get(square).feature?])
    }

    /// The piece of a neighbouring feature's apron that lies on this square.
    pub(super) fn apron_tile(&self, square: IVec2) -> Option<TileFrames> {
        let TerrainArt::Ground { .. } = self.art(square)? else { return None };
        let side = FeatureDef::APRON_SIDE;
        (0..).zip(grid_squares(UVec2::splat(side).as_ivec2())).find_map(|(nth, piece)| {
            let apron = self.feature(square + 1 - piece)?.apron?;
            Some(self.tileset.blocks.get(&(apron, side))?.frame(nth))
        })
    }

    /// The quarter of a dry basin that lies on the corner above and to the left of `square`.
    pub(super) fn basin_tile(&self, square: IVec2) -> Option<TileFrames> {
        (0..4).rev().zip(corners(square)).find_map(|(nth, at)| {
            let basin = self.feature(at).filter(|it| is_tiled(self.rules, it))?;
            Some(self.tileset.blocks.get(&(basin.sprite, FeatureDef::BASE_SIDE))?.frame(nth))
        })
    }
}
