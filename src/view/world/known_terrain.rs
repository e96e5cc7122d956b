//! The terrain as the player knows it, for choosing tiles.
//!
//! Shores and wall tops lie on a dual grid: each tile sits on the corner where four squares meet, and
//! is picked by which of them are water or wall. That joins any shape, diagonals included.

use bevy::prelude::*;

use super::{tileset::Tileset, wall_layout::WallLayout};
use crate::rules::{Rules, defs::TerrainArt};

/// The four squares round a dual tile, in the order of their bits in its mask.
pub(super) fn corners(square: IVec2) -> impl Iterator<Item = IVec2> {
    [IVec2::NEG_ONE, IVec2::NEG_Y, IVec2::NEG_X, IVec2::ZERO]
        .into_iter()
        .map(move |offset| square + offset)
}

/// The four squares that share an edge with `square`.
pub(super) fn sides(square: IVec2) -> impl Iterator<Item = IVec2> {
    [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].into_iter().map(move |offset| square + offset)
}

pub(super) fn mask(square: IVec2, counts: impl Fn(IVec2) -> bool) -> u32 {
    corners(square).enumerate().map(|(bit, at)| u32::from(counts(at)) << bit).sum()
}

/// The terrain that the player knows, with the rules, wall layout and tileset needed to choose its tiles.
pub(super) struct KnownTerrain<'a> {
    pub(crate) rules: &'a Rules,

    pub(crate) layout: &'a WallLayout,
    pub(crate) tileset: &'a Tileset,
}

impl KnownTerrain<'_> {
    pub(crate) fn art(&self, square: IVec2) -> Option<&TerrainArt> {
        self.layout.get(square).terrain.map(|terrain| &self.rules.terrains[terrain].art)
    }
}
