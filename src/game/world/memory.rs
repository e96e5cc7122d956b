//! What the hero remembers of the level.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Board, Position, Sight, Squares, grid_index};
use crate::game::{
    Feature, Monster, Rulebook,
    perception::{KnownFeature, KnownItem, KnownSquare},
};

/// Empty until somebody watches. Snapshots share it for as long as it does not change.
#[derive(Resource, Debug, Clone, Default)]
pub(in crate::game) struct Memory(pub Arc<Vec<KnownSquare>>);

impl Memory {
    pub fn of_square(&mut self, size: IVec2, square: IVec2) -> Option<&mut KnownSquare> {
        let squares = Arc::make_mut(&mut self.0);
        squares.resize(size.element_product() as usize, KnownSquare::default());
        squares.get_mut(grid_index(size, square)?)
    }

    pub fn recall(&self, size: IVec2, square: IVec2) -> Option<&KnownSquare> {
        self.0.get(grid_index(size, square)?)
    }
}

/// Notes what is in sight. Returns whether any of it is news.
pub(in crate::game) fn remember(
    rules: Res<Rulebook>,
    board: Board,
    sight: Res<Sight>,
    monsters: Query<&Monster>,
    things: Query<&Position>,
    mut memory: ResMut<Memory>,
) -> bool {
    let feature = |square| {
        let lurker =
            sight.concealed.get(&square).and_then(|&at| monsters.get(board.actor_at(at)?).ok());
        let lurker = lurker.map(|monster| &rules.monsters[monster.kind]);
        let disguise = lurker.filter(|def| !sight.shows(def, square)).and_then(|def| def.disguise);
        let seems = disguise
            .map(|kind| Feature { kind }.facts(None))
            .or_else(|| board.shown_feature_at(square))?;
        Some(KnownFeature::of(&rules, seems))
    };
    let (occupied, mut learned) =
        (Squares::of(board.map.size, things.iter().map(|at| at.square)), false);
    for square in sight.seen.iter() {
        let mut seen = KnownSquare { terrain: board.map.terrain(square), ..default() };
        if occupied.contains(square) {
            let topmost = board.items_at(square).pop();
            seen.feature = feature(square);
            seen.item =
                topmost.map(|(_, item)| KnownItem::Seen(sight.mistake_item(&rules, item, square)));
        }
        if memory.recall(board.map.size, square) != Some(&seen)
            && let Some(known) = memory.of_square(board.map.size, square)
        {
            (*known, learned) = (seen, true);
        }
    }
    learned
}
