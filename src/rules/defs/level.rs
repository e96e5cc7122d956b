//! Fixed levels, drawn as text maps.

use std::collections::BTreeMap;

use bevy::math::IVec2;
use serde::Deserialize;

use super::{feature::FeatureDef, monster::MonsterDef, terrain::TerrainDef};
use crate::rules::id::Id;

/// A fixed level, drawn as rows of characters with a legend.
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
    /// Squares that override the map, by column and row. A pack can add one without redrawing the map.
    #[serde(default)]
    pub(crate) squares: BTreeMap<(u8, u8), SquareDef>,
}

/// The terrain and contents of one square of a fixed level, as given in its legend.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SquareDef {
    pub terrain: Id<TerrainDef>,
    /// The square is seen only from beside it, or by a lamp.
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
    /// The items on the square, named as in a wish.
    #[serde(default)]
    pub items: Vec<String>,
    /// Whether the items are randomised by their `Generate` steps, as they would be in the dungeon.
    #[serde(default)]
    pub generate: bool,
    /// The gold that each of the items costs to pick up.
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

    /// Every square with its position, row by row from the top left.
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
