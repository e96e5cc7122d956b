//! The ways off the floor that the hero is on.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{map::Map, other_levels::OtherLevels, rulebook::Rulebook};
use crate::rules::eval::{DungeonLayout, Way};

/// Finds the ways off the current floor.
#[derive(SystemParam)]
pub(crate) struct WaysQuery<'w, 's> {
    rules: Res<'w, Rulebook>,
    map: Res<'w, Map>,
    others: Res<'w, OtherLevels>,
    /// The layout for the seed that was last asked about.
    layout: Local<'s, Option<(u64, DungeonLayout)>>,
}

impl WaysQuery<'_, '_> {
    /// There are none outside a Descent.
    pub(crate) fn ways(&mut self, seed: u64) -> Arc<[Way]> {
        self.layout.take_if(|(its, _)| *its != seed || self.rules.is_changed());
        let Some(floor) = self.map.floor() else { return default() };
        let (_, layout) =
            self.layout.get_or_insert_with(|| (seed, DungeonLayout::of(&self.rules, seed)));
        let visited: Vec<_> = self.others.0.iter().filter_map(|(map, _)| map.floor()).collect();
        layout.ways(&self.rules, floor, &visited).into()
    }
}
