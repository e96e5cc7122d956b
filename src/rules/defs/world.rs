//! Terrain, and the levels drawn with it.

use std::collections::BTreeMap;

use bevy::math::IVec2;
use serde::{Deserialize, Serialize};

use super::{ClassDef, FeatureDef, MonsterDef, SpriteDef};
use crate::rules::Id;

/// A kind of square.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainDef {
    pub(crate) id: Id<TerrainDef>,
    pub(crate) name: String,
    pub(crate) footing: Footing,
    #[serde(default)]
    pub(crate) floods: bool,
    #[serde(default)]
    pub(crate) door: bool,
    /// What a crystal ball finds it by.
    pub(crate) class: Option<Id<ClassDef>>,
    /// What a search may find that it really is.
    pub(crate) conceals: Option<Id<TerrainDef>>,
    /// What it becomes when someone steps on it. Until then it stops sight.
    pub(crate) opens: Option<Id<TerrainDef>>,
    /// Drawn upright on it.
    pub(crate) stands: Option<Id<SpriteDef>>,
    pub(crate) art: TerrainArt,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Footing {
    Firm,
    Water,
    /// Stops movement, sight and light.
    Solid,
}

/// A sprite's frames are variants here, except where noted.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum TerrainArt {
    Ground {
        tiles: Id<SpriteDef>,
        near_water: Option<Id<SpriteDef>>,
    },
    Wall {
        /// Sixteen frames, one for each way in which four squares can be wall or not.
        top: Id<SpriteDef>,
        high: Id<SpriteDef>,
        low: Id<SpriteDef>,
        short: Id<SpriteDef>,
        shadow: Id<SpriteDef>,
    },
    Liquid {
        bed: Id<SpriteDef>,
        /// An animation for each way in which one or more of four squares can be liquid.
        shores: [Id<SpriteDef>; 15],
    },
}

impl TerrainArt {
    pub fn sprites(&self) -> Vec<Id<SpriteDef>> {
        match *self {
            Self::Ground { tiles, near_water } => [tiles].into_iter().chain(near_water).collect(),
            Self::Wall { top, high, low, short, shadow } => vec![top, high, low, short, shadow],
            Self::Liquid { bed, shores } => [bed].into_iter().chain(shores).collect(),
        }
    }
}

/// A level drawn as a map.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelDef {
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
    pub fn bare(terrain: Id<TerrainDef>) -> Self {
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

    pub fn is_bare(&self) -> bool {
        self.feature.is_none() && self.monster.is_none() && self.items.is_empty() && !self.hero
    }
}
