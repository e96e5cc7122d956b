//! How a whole game is stored.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    levels::SavedLevel,
    macros::schema,
    stored::{IdVisitor, Saved, Stored},
};
use crate::{
    game::{
        agenda::{Agenda, GameDice},
        events::{Ending, FountainRecord, OutcomeTally},
        items::UniqueItemsMade,
        new_game::NewGame,
        save::snapshot::Snapshot,
        state::{EntityState, GameResources, GameState},
        world::{Clock, FavouriteFruit, Map, MapMemory, OtherLevels},
    },
    rules::{
        Id, Tone,
        defs::{ItemDef, Outcome},
        eval::Dice,
    },
};

schema! {
    struct Clock { "turn" => turn: i64, "next_training" => next_training: i64 }
    struct Ending { "won" => won: bool, "cause" => cause: String }
    struct FavouriteFruit(Arc<str>)
    struct UniqueItemsMade(Vec<Id<ItemDef>>)
    struct FountainRecord { "tries" => tries: u32, "draws" => draws: Vec<OutcomeTally> }
    struct OutcomeTally {
        "id" => id: Id<Outcome>,
        "label" => label: String,
        "tone" => tone: Tone,
        "came" => came: u32,
        "promised" => promised: f64,
    }
}

/// A whole game's state in a file: the `game` field of a save.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedGame {
    setup: Saved<NewGame>,
    clock: Saved<Clock>,
    ending: Saved<Option<Ending>>,
    dice: Saved<Dice>,
    uids_issued: u32,
    fruit: Saved<FavouriteFruit>,
    made: Saved<UniqueItemsMade>,
    fortune: Saved<FountainRecord>,
    agenda: Saved<Agenda>,
    /// The level that the hero is on comes first.
    levels: Vec<SavedLevel>,
    things: Saved<Vec<EntityState>>,
}

impl Snapshot {
    /// Every level, the hero's first.
    fn levels(&self) -> impl Iterator<Item = (&Map, &MapMemory)> {
        let GameResources { map, memory, other_levels, .. } = &self.state.resources;
        [(map, memory)].into_iter().chain(other_levels.0.iter().map(|(map, memory)| (map, memory)))
    }

    /// Whether every level has squares. One that was incomplete in its file is restored with none.
    pub(super) fn has_whole_levels(&self) -> bool {
        self.levels().all(|(map, _)| map.squares().next().is_some())
    }
}

impl Stored for Snapshot {
    type Saved = SavedGame;

    fn store(&self) -> SavedGame {
        let game = &self.state.resources;
        SavedGame {
            setup: game.setup.store(),
            clock: game.clock.store(),
            ending: game.ending.store(),
            dice: game.dice.0.store(),
            uids_issued: self.state.uids_issued,
            fruit: game.fruit.store(),
            made: game.made.store(),
            fortune: game.luck.store(),
            agenda: game.agenda.store(),
            levels: self
                .levels()
                .map(|(map, memory)| SavedLevel::of(&self.footings, map, memory))
                .collect(),
            things: self.state.things.store(),
        }
    }

    fn restore(saved: SavedGame) -> Self {
        let footings = saved.levels.iter().flat_map(SavedLevel::footings).collect();
        let restore =
            |level: SavedLevel| if level.is_whole() { level.restore() } else { Default::default() };
        let mut levels = saved.levels.into_iter().map(restore);
        let (map, memory) = levels.next().unwrap_or_default();
        let resources = GameResources {
            setup: Stored::restore(saved.setup),
            dice: GameDice(saved.dice),
            clock: Stored::restore(saved.clock),
            agenda: Stored::restore(saved.agenda),
            fruit: Stored::restore(saved.fruit),
            made: Stored::restore(saved.made),
            luck: Stored::restore(saved.fortune),
            map,
            memory,
            other_levels: OtherLevels(levels.collect()),
            ending: Stored::restore(saved.ending),
        };
        let things = Stored::restore(saved.things);
        Self { state: GameState { resources, uids_issued: saved.uids_issued, things }, footings }
    }

    fn visit_ids(&self, visit: &mut IdVisitor) {
        let game = &self.state.resources;
        game.setup.visit_ids(visit);
        game.made.visit_ids(visit);
        game.agenda.visit_ids(visit);
        self.state.things.visit_ids(visit);
        for (map, memory) in self.levels() {
            map.site.visit_ids(visit);
            map.counters.visit_ids(visit);
            map.squares().for_each(|square| map.terrain(square).visit_ids(visit));
            memory.squares.visit_ids(visit);
            memory.piles.values().for_each(|pile| pile.visit_ids(visit));
        }
    }
}
