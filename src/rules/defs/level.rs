//! Levels drawn as maps.

use std::collections::BTreeMap;

use bevy::math::IVec2;
use serde::Deserialize;

use super::{feature::FeatureDef, monster::MonsterDef, terrain::TerrainDef};
use crate::rules::id::Id;

/// A level drawn as a map.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelDef {
    pub(crate) id: Id<LevelDef>,
    /// How a game that starts here begins, as `key=value` settings.
    #[serde(default)]
    pub(crate) situation: Vec<String>,
    pub(crate) welcome: Option<String>,
    pub(crate) legend: BTreeMap<char, SquareDef>,
    pub(crate) map: Vec<String>,
    /// By column and row, in place of what the map shows. A pack can add one without redrawing it.
    #[serde(default)]
    pub(crate) squares: BTreeMap<(u8, u8), SquareDef>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SquareDef {
    pub terrain: Id<TerrainDef>,
    /// Seen only from beside it, or by a lamp.
    #[serde(default)]
    pub dark: bool,
    pub feature: Option<Id<FeatureDef>>,
    /// The feature shows only once it is found or set off.
    #[serde(default)]
    pub hidden: bool,
    pub monster: Option<Id<MonsterDef>>,
    #[serde(default)]
    pub tame: bool,
    #[serde(default)]
    pub asleep: bool,
    /// The monster is there only while the level is a town.
    #[serde(default)]
    pub in_town: bool,
    /// Written as for a wish.
    #[serde(default)]
    pub items: Vec<String>,
    /// They are rolled as the dungeon would make them, by their `Generate` steps.
    #[serde(default)]
    pub generate: bool,
    /// What each of them costs to take.
    #[serde(default)]
    pub price: u32,
    #[serde(default)]
    pub hero: bool,
}

impl LevelDef {
    /// The most squares along either side.
    pub(crate) const MAX_SIDE: usize = 128;

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.map.first().map_or(0, |row| row.chars().count()), self.map.len())
    }

    /// Row by row from the top left.
    pub(crate) fn squares(&self) -> impl Iterator<Item = (IVec2, &SquareDef)> {
        (0..).zip(&self.map).flat_map(move |(y, row)| {
            let keys = (0..).zip(row.chars());
            keys.filter_map(move |(x, key)| {
                let square = self.squares.get(&(x as u8, y as u8)).or(self.legend.get(&key))?;
                Some((IVec2::new(x, y), square))
            })
        })
    }
}

impl SquareDef {
    pub(crate) fn bare(terrain: Id<TerrainDef>) -> Self {
        Self {
            terrain,
            dark: false,
            feature: None,
            hidden: false,
            monster: None,
            tame: false,
            asleep: false,
            in_town: false,
            items: Vec::new(),
            generate: false,
            price: 0,
            hero: false,
        }
    }

    pub(crate) fn is_bare(&self) -> bool {
        self.feature.is_none() && self.monster.is_none() && self.items.is_empty() && !self.hero
    }
}
