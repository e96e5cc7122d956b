//! What the hero remembers of the level.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{board::Board, feature::Feature, grid::grid_index, sight::Sight};
use crate::{
    game::{
        flow::Effort,
        monster::Monster,
        perception::{KnownFeature, KnownItem, KnownSquare},
    },
    rules::eval::FeatureFacts,
};

/// Empty until somebody watches. Snapshots share it for as long as it does not change.
#[derive(Resource, Debug, Clone, Default)]
pub(crate) struct Memory(pub Arc<Vec<KnownSquare>>);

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

/// A new copy of the memory also costs the space that it takes until it has been shown.
const EFFORT_OF_A_COPY: usize = 7;

/// Notes what is on `squares`, which are in sight.
pub(crate) fn remember(
    In(squares): In<Vec<IVec2>>,
    eyes: Eyes,
    mut memory: ResMut<Memory>,
    mut effort: ResMut<Effort>,
) {
    let (size, mut copies) = (eyes.board.map.size, 0);
    for square in squares {
        let seen = eyes.look_at(square);
        if memory.recall(size, square) != Some(&seen)
            && let Some(known) = memory.of_square(size, square)
        {
            (*known, copies) = (seen, 1);
        }
    }
    effort.0 += copies * EFFORT_OF_A_COPY * memory.0.len();
}

/// A square in sight that is not remembered as it is. There should be none.
pub(crate) fn forgotten(eyes: Eyes, memory: Res<Memory>) -> Option<IVec2> {
    eyes.sight
        .seen
        .iter()
        .find(|&at| memory.recall(eyes.board.map.size, at) != Some(&eyes.look_at(at)))
}

#[derive(SystemParam)]
pub(crate) struct Eyes<'w, 's> {
    board: Board<'w, 's>,
    sight: Res<'w, Sight>,
    monsters: Query<'w, 's, &'static Monster>,
}

impl Eyes<'_, '_> {
    fn look_at(&self, square: IVec2) -> KnownSquare {
        let Self { board, sight, .. } = self;
        let mut seen = KnownSquare { terrain: board.map.terrain(square), ..default() };
        if board.is_occupied(square) {
            let (rules, topmost) = (&board.rules, board.items_at(square).pop());
            let feature = self.disguise_at(square).or_else(|| board.shown_feature_at(square));
            seen.feature = feature.map(|feature| KnownFeature::of(rules, feature));
            seen.item =
                topmost.map(|(_, item)| KnownItem::Seen(sight.mistake_item(rules, item, square)));
        }
        seen
    }

    fn disguise_at(&self, square: IVec2) -> Option<FeatureFacts> {
        let lurker =
            self.monsters.get(self.board.actor_at(*self.sight.concealed.get(&square)?)?).ok()?;
        let def = &self.board.rules.monsters[lurker.kind];
        def.disguise
            .filter(|_| !self.sight.shows(def, square))
            .map(|kind| Feature { kind }.facts(None))
    }
}
