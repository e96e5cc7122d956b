//! How a level is stored: its terrain, and the hero's memory of it.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    macros::schema,
    stored::{Saved, Stored},
};
use crate::{
    game::{
        grid::{grid_index, grid_squares},
        world::{
            KnownFeature, KnownItem, KnownSquare, LevelId, LevelLocation, LyingItem, Map, MapMemory,
        },
    },
    rules::{
        Id, Item,
        defs::{
            BranchDef, ClassDef, CounterDef, FeatureDef, FloorDef, Footing, LevelDef,
            SpawnTableDef, TerrainDef,
        },
    },
};

/// The key of the first entry in a legend. Each later one has the next character.
const FIRST_KEY: u32 = '0' as u32;

schema! {
    struct LevelLocation {
        "floor" => floor: Option<Id<FloorDef>>,
        "branch" => branch: Option<Id<BranchDef>>,
        "depth" => depth: i64,
        "deepest" => deepest: i64,
        "height" => height: i64,
        "town" => town: bool;
        optional "secret" => secret: Option<Id<SpawnTableDef>>
    }
    struct KnownSquare {
        "terrain" => terrain: Option<Id<TerrainDef>>,
        "feature" => feature: Option<KnownFeature>,
        "detected" => detected: Option<Id<ClassDef>>,
        "item" => item: Option<KnownItem>,
    }
    struct LyingItem { "item" => item: Item, "put_down" => was_put_down: bool }
    struct KnownFeature { "kind" => kind: Id<FeatureDef>, "look" => look: Option<usize> }
    enum KnownItem { "Seen" => Seen(item: Item), "Class" => Class(id: Id<ClassDef>) }
}

/// A level in a file: `rows` of characters, each of which is a key into the `legend`.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedLevel {
    id: Saved<LevelId>,
    site: Saved<LevelLocation>,
    legend: Vec<LegendEntry>,
    rows: Vec<String>,
    /// The squares where the hero remembers more than the terrain.
    notes: Vec<(IVec2, Saved<KnownSquare>)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    piles: Vec<([i32; 2], Saved<Vec<LyingItem>>)>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    counters: BTreeMap<Id<CounterDef>, i64>,
}

/// What one character in a saved level's rows stands for: a terrain, its darkness, and the terrain remembered.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct LegendEntry {
    terrain: Id<TerrainDef>,
    /// Used to choose a replacement, should a pack remove the terrain.
    footing: Footing,
    dark: bool,
    remembered: Option<Id<TerrainDef>>,
}

impl SavedLevel {
    pub(crate) fn of(
        footings: &BTreeMap<Id<TerrainDef>, Footing>,
        map: &Map,
        memory: &MapMemory,
    ) -> Self {
        let mut level = Self {
            id: map.id.store(),
            site: map.site.store(),
            legend: Vec::new(),
            rows: vec![String::new(); map.size.y as usize],
            notes: Vec::new(),
            counters: map.counters.clone(),
            piles: memory.piles.iter().map(|(&at, pile)| (at, pile.store())).collect(),
        };
        for (at, terrain) in map.squares().filter_map(|at| Some((at, map.terrain(at)?))) {
            let known = memory.recall(map.size, at).copied().unwrap_or_default();
            let entry = LegendEntry {
                terrain,
                footing: footings[&terrain],
                dark: map.is_dark(at),
                remembered: known.terrain,
            };
            let nth = level.legend.iter().position(|it| *it == entry).unwrap_or_else(|| {
                level.legend.push(entry);
                level.legend.len() - 1
            });
            level.rows[at.y as usize].extend(char::from_u32(FIRST_KEY + nth as u32));
            let rest = KnownSquare { terrain: None, ..known };
            level.notes.extend((rest != KnownSquare::default()).then(|| (at, rest.store())));
        }
        level
    }

    fn size(&self) -> IVec2 {
        IVec2::new(
            self.rows.first().map_or(0, |row| row.chars().count()) as i32,
            self.rows.len() as i32,
        )
    }

    fn entries(&self) -> impl Iterator<Item = &LegendEntry> {
        let keys = self.rows.iter().flat_map(|row| row.chars());
        keys.filter_map(|key| self.legend.get((key as u32).checked_sub(FIRST_KEY)? as usize))
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.size().x > 0
            && self.size().max_element() <= LevelDef::MAX_SIDE as i32
            && self.rows.iter().all(|row| row.chars().count() as i32 == self.size().x)
            && self.entries().count() == grid_squares(self.size()).count()
    }

    pub(super) fn footings(&self) -> impl Iterator<Item = (Id<TerrainDef>, Footing)> {
        self.legend.iter().map(|entry| (entry.terrain, entry.footing))
    }

    pub(crate) fn restore(self) -> (Map, MapMemory) {
        let (size, squares): (_, Vec<_>) = (self.size(), self.entries().copied().collect());
        let terrain = squares.iter().map(|it| (it.terrain, it.dark));
        let mut map = Map::new(Stored::restore(self.id), Stored::restore(self.site), size, terrain);
        map.counters = self.counters;
        let mut known: Vec<_> =
            squares.iter().map(|it| KnownSquare { terrain: it.remembered, ..default() }).collect();
        for (at, note) in self.notes {
            if let Some(index) = grid_index(size, at) {
                known[index] =
                    KnownSquare { terrain: known[index].terrain, ..Stored::restore(note) };
            }
        }
        let piles = self.piles.into_iter().map(|(at, pile)| (at, Stored::restore(pile))).collect();
        (map, MapMemory { squares: Arc::new(known), piles: Arc::new(piles) })
    }
}
