//! What the hero remembers of the level.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use crate::{
    game::grid::grid_index,
    rules::{
        Id, Item, Rules,
        defs::{
            Appearance, ClassDef, CounterDef, FeatureDef, LightDef, SoundDef, SpriteDef, TerrainDef,
        },
        eval::{Facts, FeatureFacts},
    },
};

/// What the hero remembers of the level. Snapshots share its parts for as long as they do not change.
#[derive(Resource, Debug, Clone, Default)]
pub(crate) struct MapMemory {
    /// Each square, row by row. Empty until somebody watches the game.
    pub squares: Arc<Vec<KnownSquare>>,
    pub piles: Arc<Piles>,
}

/// By column and row, all that lies on each square whose topmost item does not tell all. The last is on top.
pub(crate) type Piles = BTreeMap<[i32; 2], Vec<LyingItem>>;

/// An item on the floor, as the hero saw it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct LyingItem {
    pub item: Item,
    /// Whether the player chose to leave it there.
    pub was_put_down: bool,
}

impl MapMemory {
    pub(crate) fn of_square(&mut self, size: IVec2, square: IVec2) -> Option<&mut KnownSquare> {
        let squares = Arc::make_mut(&mut self.squares);
        squares.resize(size.element_product() as usize, KnownSquare::default());
        squares.get_mut(grid_index(size, square)?)
    }

    pub(crate) fn recall(&self, size: IVec2, square: IVec2) -> Option<&KnownSquare> {
        self.squares.get(grid_index(size, square)?)
    }
}

/// What the player sees, remembers or has detected on one square.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct KnownSquare {
    /// `None` on a square that is unexplored, even if something has been detected on it.
    pub terrain: Option<Id<TerrainDef>>,
    pub feature: Option<KnownFeature>,
    /// The class of a feature that was detected, and has not been seen.
    pub detected: Option<Id<ClassDef>>,
    /// The topmost item.
    pub item: Option<KnownItem>,
}

/// A feature as the player last saw it: its kind and its appearance.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct KnownFeature {
    pub kind: Id<FeatureDef>,
    /// An index into its definition's `looks`, or `None` for its usual appearance.
    pub(crate) look: Option<usize>,
}

impl KnownFeature {
    /// `world_counters` are the floor's counters and the game's, which a look can read.
    pub(crate) fn of(
        rules: &Rules,
        state: FeatureFacts,
        world_counters: impl Fn() -> BTreeMap<Id<CounterDef>, i64>,
    ) -> Self {
        let facts = || {
            let (mut facts, counters) =
                (Facts::default().beside(Some(state.with_magic(false))), world_counters());
            if !counters.is_empty() {
                facts.hero_mut().world_counters = counters;
            }
            facts
        };
        let kind = state.kind;
        Self { kind, look: Appearance::first(&rules.features[kind].looks, rules, facts) }
    }

    pub(crate) fn appearance(self, rules: &Rules) -> (Id<SpriteDef>, Option<LightDef>) {
        let def = &rules.features[self.kind];
        let look = self.look.and_then(|nth| def.looks.get(nth));
        look.map_or((def.sprite, def.light), |look| (look.sprite, look.light))
    }

    pub(crate) fn sound(self, rules: &Rules) -> Option<Id<SoundDef>> {
        let def = &rules.features[self.kind];
        self.look.and_then(|nth| def.looks.get(nth)?.sound).or(def.sound)
    }
}

/// What the player knows of an item on the map: the item as seen, or only its class if it was detected.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum KnownItem {
    Seen(Item),
    Class(Id<ClassDef>),
}
