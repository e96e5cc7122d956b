//! Writes what is in sight into the memory of the map.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    game::{
        agenda::WorkDone,
        fountain::Features,
        items::Items,
        world::{
            Board, Counters, KnownFeature, KnownItem, KnownSquare, LyingItem, MapMemory, Monster,
            PutDown, Sight, Uid,
        },
    },
    rules::eval::FeatureFacts,
};

/// The work charged per square for copying the map memory. It also covers the space held until the copy is shown.
const WORK_PER_COPY: usize = 7;

/// Notes what is on `squares`, which are in sight.
pub(crate) fn remember(
    In(squares): In<Vec<IVec2>>,
    reader: SquareReader,
    mut memory: ResMut<MapMemory>,
    mut work: ResMut<WorkDone>,
) {
    let (size, mut copies) = (reader.board.map.size, 0);
    for square in squares {
        let seen = reader.look_at(square);
        if memory.recall(size, square) != Some(&seen)
            && let Some(known) = memory.of_square(size, square)
        {
            (*known, copies) = (seen, 1);
        }
        let pile = seen.item.and_then(|_| reader.pile_at(square));
        if memory.piles.get(&square.to_array()) != pile.as_ref() {
            let piles = Arc::make_mut(&mut memory.piles);
            piles.remove(&square.to_array());
            piles.extend(pile.map(|pile| (square.to_array(), pile)));
        }
    }
    work.0 += copies * WORK_PER_COPY * memory.squares.len();
}

/// Finds a square in sight whose memory is out of date. There should be none.
pub(crate) fn find_stale_square(reader: SquareReader, memory: Res<MapMemory>) -> Option<IVec2> {
    reader
        .sight
        .seen
        .iter()
        .find(|&at| memory.recall(reader.board.map.size, at) != Some(&reader.look_at(at)))
}

/// Reads how a square looks to the hero, allowing for disguises, hidden features and hallucination.
#[derive(SystemParam)]
pub(crate) struct SquareReader<'w, 's> {
    board: Board<'w, 's>,
    sight: Res<'w, Sight>,
    items: Items<'w, 's>,
    features: Features<'w, 's>,
    monsters: Query<'w, 's, &'static Monster>,
    counters: Single<'w, 's, &'static Counters>,
    put_down: Query<'w, 's, &'static Uid, With<PutDown>>,
}

impl SquareReader<'_, '_> {
    fn look_at(&self, square: IVec2) -> KnownSquare {
        let Self { board, sight, .. } = self;
        let mut seen = KnownSquare { terrain: board.map.terrain(square), ..default() };
        if board.is_occupied(square) {
            let (rules, topmost) = (&board.rules, self.items.lying_at(board, square).pop());
            let feature =
                self.disguise_at(square).or_else(|| self.features.visible_at(board, square));
            seen.feature = feature.map(|feature| {
                KnownFeature::of(rules, feature, || self.counters.of_the_world(rules, &board.map))
            });
            seen.item =
                topmost.map(|(_, item)| KnownItem::Seen(sight.apparent_item(rules, item, square)));
        }
        seen
    }

    /// All that lies on a square, if there is more to it than one item which the player has not put down.
    fn pile_at(&self, square: IVec2) -> Option<Vec<LyingItem>> {
        let Self { board, sight, .. } = self;
        let put_down: Vec<_> = self.put_down.iter_many(board.occupants(square)).collect();
        let pile = self.items.lying_at(board, square);
        let seen = pile.iter().map(|(uid, item)| LyingItem {
            item: sight.apparent_item(&board.rules, *item, square),
            was_put_down: put_down.contains(&uid),
        });
        (pile.len() > 1 || !put_down.is_empty()).then(|| seen.collect())
    }

    fn disguise_at(&self, square: IVec2) -> Option<FeatureFacts> {
        let lurker =
            self.monsters.get(self.board.actor_at(*self.sight.concealed.get(&square)?)?).ok()?;
        let def = &self.board.rules.monsters[lurker.kind];
        def.disguise.filter(|_| !self.sight.shows(def, square)).map(FeatureFacts::blank)
    }
}
