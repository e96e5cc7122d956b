//! Pools on the tilemap: which shore each corner takes, how the water is animated, and the moss beside it.
//!
//! The frames are in `assets/art/terrain/pools.ron`. `game::fountain::flood` makes new pools.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::AnimatedTile;

use super::{
    known_terrain::{KnownTerrain, corners, mask, sides},
    noise::noise,
    tileset::TileFrames,
};
use crate::{
    game::Direction,
    rules::defs::{TerrainArt, ThemeColor},
};

/// The share of squares beside water that grow moss.
const MOSSY: f32 = 0.7;

/// Has the tilemap loop a tile's frames on the graphics card. Only water has more than one.
pub(super) fn ripple(TileFrames { first, frames, fps }: TileFrames) -> AnimatedTile {
    AnimatedTile { start: first, end: first + frames, speed: fps / frames as f32 }
}

impl KnownTerrain<'_> {
    fn is_liquid(&self, square: IVec2) -> bool {
        matches!(self.art(square), Some(TerrainArt::Liquid { .. }))
    }

    /// The water and shore on the corner above and to the left of `square`, if any of its four squares is a pool.
    pub(super) fn pool_tile(&self, square: IVec2) -> Option<TileFrames> {
        corners(square).find_map(|at| match self.art(at)? {
            TerrainArt::Liquid { shores, .. } => {
                let shore = shores[mask(square, |at| self.is_liquid(at)) as usize - 1];
                self.tileset.get(&shore).copied()
            }
            _ => None,
        })
    }

    /// The dark water on that corner, where a square has water on all four sides.
    pub(super) fn deep_water_tile(&self, square: IVec2) -> Option<TileFrames> {
        let TerrainArt::Liquid { deep, .. } =
            corners(square).filter(|&at| self.is_liquid(at)).find_map(|at| self.art(at))?
        else {
            return None;
        };
        let is_deep = |at| self.is_liquid(at) && sides(at).all(|side| self.is_liquid(side));
        let mask = Some(mask(square, is_deep)).filter(|&mask| mask != 0)?;
        Some(self.tileset.get(deep.as_ref()?)?.frame(mask))
    }

    /// A gush makes pools on alternate squares. The ground round such lone pools is awash, so that they read as one flood.
    pub(super) fn shallows_tile(&self, square: IVec2) -> Option<TileFrames> {
        let is_awash = |at: IVec2| {
            let is_ground = matches!(self.art(at), Some(TerrainArt::Ground { .. }));
            let is_lone = |at| self.is_liquid(at) && !sides(at).any(|side| self.is_liquid(side));
            is_ground
                && (sides(at).any(is_lone)
                    || Direction::around(at).filter(|&it| is_lone(it)).count() >= 2)
        };
        let mask = corners(square)
            .any(|at| self.is_liquid(at) || is_awash(at))
            .then(|| mask(square, |at| self.is_liquid(at) || is_awash(at)))?;
        let shallows =
            corners(square).flat_map(|at| sides(at).chain([at])).find_map(|at| {
                match self.art(at)? {
                    TerrainArt::Liquid { shallows, .. } => *shallows,
                    _ => None,
                }
            });
        Some(self.tileset.get(&shallows?)?.frame(mask))
    }

    /// Moving water is drawn above the light, so it is dimmed here when out of sight.
    pub(super) fn water_tint(&self, square: IVec2) -> Color {
        if corners(square).any(|at| self.is_liquid(at) && self.layout.get(at).in_sight) {
            Color::WHITE
        } else {
            self.rules.color(ThemeColor::Memory.id()).into()
        }
    }

    /// Whether the floor grows moss, as most does beside a pool or a fountain.
    pub(super) fn is_mossy(&self, square: IVec2) -> bool {
        let fountain = |at| Some(self.rules.features[self.layout.get(at).feature?].fountain);
        let wet = |at| self.is_liquid(at) || fountain(at) == Some(true);
        noise([square.x, square.y, 1]) < MOSSY && Direction::around(square).any(wet)
    }
}
