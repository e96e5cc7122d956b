//! The terrain of the current level, and what the hero remembers of it.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Position, grid_index, grid_squares};
use crate::{
    game::perception::KnownSquare,
    rules::{BranchDef, Id, LevelDef, Rules, TerrainDef, defs::Footing},
};

/// Tells one level of a game from another.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LevelId(u16);

/// The level that the hero is on.
#[derive(Resource, Debug, Clone)]
pub struct Map {
    pub(crate) id: LevelId,
    pub(crate) size: IVec2,
    pub(crate) depth: i64,
    pub(crate) deepest: i64,
    pub(crate) height: i64,
    pub(crate) town: bool,
    pub(crate) branch: Option<Id<BranchDef>>,
    terrain: Vec<Id<TerrainDef>>,
    dark: Vec<bool>,
    /// Empty until somebody watches.
    pub(crate) memory: Arc<Vec<Option<KnownSquare>>>,
}

impl Map {
    pub(in crate::game) fn new(level: &LevelDef) -> Self {
        let (width, height) = level.size();
        let (terrain, dark) =
            level.squares().map(|(_, square)| (square.terrain, square.dark)).unzip();
        let size = IVec2::new(width as i32, height as i32);
        Self {
            id: default(),
            size,
            depth: 1,
            deepest: 1,
            height: 0,
            town: false,
            branch: None,
            terrain,
            dark,
            memory: default(),
        }
    }

    pub(crate) fn index(&self, square: IVec2) -> Option<usize> {
        grid_index(self.size, square)
    }

    /// Every square, row by row from the top left.
    pub fn squares(&self) -> impl Iterator<Item = IVec2> + use<> {
        grid_squares(self.size)
    }

    /// The terrain of a square, unless it is off the map.
    pub fn terrain(&self, square: IVec2) -> Option<Id<TerrainDef>> {
        self.index(square).map(|index| self.terrain[index])
    }

    pub(in crate::game) fn set_terrain(&mut self, square: IVec2, terrain: Id<TerrainDef>) {
        if let Some(index) = self.index(square) {
            self.terrain[index] = terrain;
        }
    }

    pub(in crate::game) fn footing(&self, rules: &Rules, square: IVec2) -> Footing {
        self.terrain(square).map_or(Footing::Solid, |terrain| rules.terrains[terrain].footing)
    }

    pub(in crate::game) fn is_dark(&self, square: IVec2) -> bool {
        self.index(square).is_none_or(|index| self.dark[index])
    }

    pub(in crate::game) fn place(&self, square: IVec2) -> Position {
        Position { level: self.id, square }
    }
}
