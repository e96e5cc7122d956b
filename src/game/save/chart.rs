//! A level's terrain, and the hero's memory of it, as a save holds them.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::{
        perception::KnownSquare,
        world::{LevelId, Map, Memory, Site, grid_index, grid_squares},
    },
    rules::{
        Id, Rules,
        defs::{Footing, LevelDef, TerrainDef},
    },
};

/// The key of the first entry in a legend. Each later one has the next character.
const FIRST_KEY: u32 = '0' as u32;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Chart {
    id: LevelId,
    pub site: Site,
    legend: Vec<LegendEntry>,
    rows: Vec<String>,
    /// The squares of which more is remembered than the terrain.
    notes: Vec<(IVec2, KnownSquare)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct LegendEntry {
    terrain: Id<TerrainDef>,
    /// What to look for in its place, should a pack remove it.
    footing: Footing,
    dark: bool,
    remembered: Option<Id<TerrainDef>>,
}

impl Chart {
    pub fn of(rules: &Rules, map: &Map, memory: &Memory) -> Self {
        let mut chart = Self {
            id: map.id,
            site: map.site,
            legend: Vec::new(),
            rows: vec![String::new(); map.size.y as usize],
            notes: Vec::new(),
        };
        for (at, terrain) in map.squares().filter_map(|at| Some((at, map.terrain(at)?))) {
            let known = memory.recall(map.size, at).copied().unwrap_or_default();
            let entry = LegendEntry {
                terrain,
                footing: rules.terrains[terrain].footing,
                dark: map.is_dark(at),
                remembered: known.terrain,
            };
            let nth = chart.legend.iter().position(|it| *it == entry).unwrap_or_else(|| {
                chart.legend.push(entry);
                chart.legend.len() - 1
            });
            chart.rows[at.y as usize].extend(char::from_u32(FIRST_KEY + nth as u32));
            let rest = KnownSquare { terrain: None, ..known };
            chart.notes.extend((rest != KnownSquare::default()).then_some((at, rest)));
        }
        chart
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

    pub fn is_whole(&self) -> bool {
        self.size().x > 0
            && self.size().max_element() <= LevelDef::MAX_SIDE as i32
            && self.entries().count() == grid_squares(self.size()).count()
    }

    pub fn unfold(&self) -> (Map, Memory) {
        let map = Map::new(
            self.id,
            self.site,
            self.size(),
            self.entries().map(|it| (it.terrain, it.dark)),
        );
        let mut known: Vec<_> =
            self.entries().map(|it| KnownSquare { terrain: it.remembered, ..default() }).collect();
        for (index, note) in
            self.notes.iter().filter_map(|(at, note)| Some((grid_index(map.size, *at)?, note)))
        {
            known[index] = KnownSquare { terrain: known[index].terrain, ..*note };
        }
        (map, Memory(Arc::new(known)))
    }

    /// Replaces each terrain that `rules` no longer define with one that is as firm.
    pub fn mend(&mut self, rules: &Rules) {
        let is_gone = |id| rules.terrains.get(id).is_none();
        for entry in &mut self.legend {
            let alike = rules.terrains.values().min_by_key(|def| def.footing != entry.footing);
            if let Some(alike) = alike.filter(|_| is_gone(entry.terrain)) {
                entry.terrain = alike.id;
            }
            entry.remembered =
                entry.remembered.map(|id| if is_gone(id) { entry.terrain } else { id });
        }
        self.notes.retain(|note| rules.missing_from(note).is_empty());
    }
}
