//! What the hero can see from where they stand.

use std::sync::Arc;

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};

use crate::{
    game::grid::{SquareSet, field_of_view},
    rules::{
        Item, Rules,
        defs::{Ability, MonsterDef},
        eval::Dice,
    },
};

/// The hero's field of view: which squares and monsters they can see.
#[derive(Resource, Debug, Default)]
pub(crate) struct Sight {
    /// Squares with a clear line to the hero, lit or not. The line works both ways.
    in_line: Arc<SquareSet>,
    pub seen: Arc<SquareSet>,
    pub(crate) viewpoint: Viewpoint,
    /// A cache of `in_line` and `seen` for recent viewpoints, kept until the map changes.
    pub(crate) views: HashMap<Viewpoint, [Arc<SquareSet>; 2]>,
    /// The squares of the map that let sight through, and those that are lit.
    pub(crate) clear: SquareSet,
    pub(crate) bright: SquareSet,
    /// Where monsters lie hidden, and where they are perceived without the eyes.
    pub(crate) concealed: HashSet<IVec2>,
    pub(crate) sensed: HashSet<IVec2>,
    pub(crate) sees_invisible: bool,
    /// While hallucinating, a number that changes every turn.
    pub(crate) hallucination_seed: Option<i64>,
}

/// The hero's square, light radius and blindness: with the map, all that decides which squares are seen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Viewpoint {
    pub(crate) eye: IVec2,
    /// How far the hero sees in the dark.
    pub(crate) reach: i32,
    pub(crate) blind: bool,
}

impl Sight {
    pub(crate) fn cast(&mut self, size: IVec2, viewpoint: Viewpoint) {
        let (Viewpoint { eye, reach, blind }, nowhere) = (viewpoint, SquareSet::default());
        let view = self.views.entry(viewpoint).or_insert_with(|| {
            let in_line =
                field_of_view(size, eye, size.max_element(), |at| !self.clear.contains(at));
            let lit =
                in_line.clone().within(if blind { &nowhere } else { &self.bright }, eye, reach);
            // A wall is seen only if lit ground next to it is seen.
            let ground = lit.clone().within(&self.clear, eye, 0);
            [in_line, lit.touching(&ground)].map(Arc::new)
        });
        ([self.in_line, self.seen], self.viewpoint) = (view.clone(), viewpoint);
    }

    pub(crate) fn eye(&self) -> IVec2 {
        self.viewpoint.eye
    }

    pub(crate) fn is_hallucinating(&self) -> bool {
        self.hallucination_seed.is_some()
    }

    pub(crate) fn is_in_line(&self, square: IVec2) -> bool {
        self.in_line.contains(square)
    }

    pub(crate) fn sees(&self, square: IVec2) -> bool {
        self.seen.contains(square)
    }

    /// What a monster looks like. Hallucination follows the turn and the square, and uses no dice.
    pub(crate) fn apparent_monster<'a>(
        &self,
        rules: &'a Rules,
        truth: &'a MonsterDef,
        square: IVec2,
    ) -> &'a MonsterDef {
        self.hallucinate(rules.monsters.values(), square).unwrap_or(truth)
    }

    pub(crate) fn apparent_item(&self, rules: &Rules, truth: Item, square: IVec2) -> Item {
        self.hallucinate(rules.items.values(), square).map_or(truth, Item::plain)
    }

    fn hallucinate<T>(
        &self,
        mut options: impl Iterator<Item = T> + Clone,
        square: IVec2,
    ) -> Option<T> {
        let seed =
            (self.hallucination_seed? << 16) + i64::from(square.y << 8) + i64::from(square.x);
        options.nth(Dice::new(seed as u64).below(options.clone().count() as u64) as usize)
    }

    pub(crate) fn shows(&self, monster: &MonsterDef, square: IVec2) -> bool {
        self.shows_plainly(monster, square) || self.sensed.contains(&square)
    }

    /// Whether the hero sees the monster by eye, without senses such as telepathy.
    pub(crate) fn shows_plainly(&self, monster: &MonsterDef, square: IVec2) -> bool {
        let visible = self.sees_invisible || !monster.abilities.contains(&Ability::Invisible);
        visible && !self.viewpoint.blind && self.sees(square) && !self.concealed.contains(&square)
    }
}
