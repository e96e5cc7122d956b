//! The terrain of a level.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::position::{LevelId, Position};
use crate::{
    game::grid::{grid_index, grid_squares},
    rules::{
        Id, Rules,
        defs::{BranchDef, CounterDef, FloorDef, Footing, SpawnTableDef, TerrainDef},
    },
};

/// The terrain and lighting of the level that the hero is on.
#[derive(Resource, Debug, Clone, Default, Reflect)]
#[reflect(Resource)]
pub struct Map {
    pub(crate) id: LevelId,
    pub(crate) size: IVec2,
    pub(crate) site: LevelLocation,
    terrain: Vec<Id<TerrainDef>>,
    dark: Vec<bool>,
    /// The floor's counters that differ from their starting values.
    pub(crate) counters: BTreeMap<Id<CounterDef>, i64>,
}

/// Where a level is in the dungeon: its floor, branch and depth, and whether it is a town.
#[derive(Debug, Clone, Copy, Default, PartialEq, Reflect)]
pub(crate) struct LevelLocation {
    /// The floor's definition. `None` outside a Descent.
    pub floor: Option<Id<FloorDef>>,
    pub branch: Option<Id<BranchDef>>,
    pub depth: i64,
    pub deepest: i64,
    pub height: i64,
    pub town: bool,
    /// The lot that the seed hid here.
    pub secret: Option<Id<SpawnTableDef>>,
}

impl Map {
    /// `squares` are row by row: each one's terrain, and whether it is dark.
    pub(crate) fn new(
        id: LevelId,
        site: LevelLocation,
        size: IVec2,
        squares: impl Iterator<Item = (Id<TerrainDef>, bool)>,
    ) -> Self {
        let (terrain, dark) = squares.unzip();
        Self { id, size, site, terrain, dark, counters: BTreeMap::new() }
    }

    /// Which floor of the Descent it is, if it is one.
    pub fn floor(&self) -> Option<Id<FloorDef>> {
        self.site.floor
    }

    pub(crate) fn index(&self, square: IVec2) -> Option<usize> {
        grid_index(self.size, square)
    }

    /// Every square, row by row from the top left.
    pub fn squares(&self) -> impl Iterator<Item = IVec2> + use<> {
        grid_squares(self.size)
    }

    pub(crate) fn squares_of(
        &self,
        wanted: impl Fn(Id<TerrainDef>) -> bool,
    ) -> impl Iterator<Item = IVec2> {
        let found = (0..).zip(&self.terrain).filter(move |(_, terrain)| wanted(**terrain));
        found.map(|(index, _)| IVec2::new(index % self.size.x, index / self.size.x))
    }

    /// The terrain of a square, unless it is off the map.
    pub fn terrain(&self, square: IVec2) -> Option<Id<TerrainDef>> {
        self.index(square).map(|index| self.terrain[index])
    }

    pub(crate) fn set_terrain(&mut self, square: IVec2, terrain: Id<TerrainDef>) {
        if let Some(index) = self.index(square) {
            self.terrain[index] = terrain;
        }
    }

    pub(crate) fn footing(&self, rules: &Rules, square: IVec2) -> Footing {
        self.terrain(square).map_or(Footing::Solid, |terrain| rules.terrains[terrain].footing)
    }

    pub(crate) fn is_opaque(&self, rules: &Rules, square: IVec2) -> bool {
        let terrain = self.terrain(square).map(|terrain| &rules.terrains[terrain]);
        terrain.is_none_or(TerrainDef::is_opaque)
    }

    pub(crate) fn is_dark(&self, square: IVec2) -> bool {
        self.index(square).is_none_or(|index| self.dark[index])
    }

    pub(crate) fn place(&self, square: IVec2) -> Position {
        Position { level: self.id, square }
    }
}
