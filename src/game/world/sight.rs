//! What the hero can see from where they stand.

use std::sync::Arc;

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};

use super::{board::Position, map::Map, shadowcast::field_of_view, squares::Squares};
use crate::{
    game::{
        Rulebook,
        flow::{Change, Clock, Effort},
        hero::{Intrinsics, Kit},
        monster::Mind,
    },
    rules::{
        Item, Rules,
        defs::{Ability, MonsterDef},
        eval::Dice,
    },
};

const MAX_VIEWS: usize = 512;

#[derive(Resource, Debug, Default)]
pub(crate) struct Sight {
    /// Squares with a clear line to the hero, lit or not. The line works both ways.
    in_line: Arc<Squares>,
    pub seen: Arc<Squares>,
    viewpoint: Viewpoint,
    /// Those two sets from each place lately trodden, until the map changes.
    views: HashMap<Viewpoint, [Arc<Squares>; 2]>,
    /// The squares of the map that let sight through, and those that are lit.
    clear: Squares,
    bright: Squares,
    /// Where monsters lie hidden, and where they are perceived without the eyes.
    pub(super) concealed: HashSet<IVec2>,
    pub(super) sensed: HashSet<IVec2>,
    sees_invisible: bool,
    /// While hallucinating, a number that changes every turn.
    delusion: Option<i64>,
}

/// With the map, all that decides which squares are seen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Viewpoint {
    eye: IVec2,
    /// How far the hero sees in the dark.
    reach: i32,
    blind: bool,
}

impl Sight {
    fn cast(&mut self, size: IVec2, viewpoint: Viewpoint) {
        let (Viewpoint { eye, reach, blind }, nowhere) = (viewpoint, Squares::default());
        let view = self.views.entry(viewpoint).or_insert_with(|| {
            let in_line =
                field_of_view(size, eye, size.max_element(), |at| !self.clear.contains(at));
            let lit =
                in_line.clone().within(if blind { &nowhere } else { &self.bright }, eye, reach);
            // A wall shows by the light of the ground before it.
            let ground = lit.clone().within(&self.clear, eye, 0);
            [in_line, lit.touching(&ground)].map(Arc::new)
        });
        ([self.in_line, self.seen], self.viewpoint) = (view.clone(), viewpoint);
    }

    pub fn eye(&self) -> IVec2 {
        self.viewpoint.eye
    }

    pub fn is_deluded(&self) -> bool {
        self.delusion.is_some()
    }

    pub fn is_in_line(&self, square: IVec2) -> bool {
        self.in_line.contains(square)
    }

    pub fn sees(&self, square: IVec2) -> bool {
        self.seen.contains(square)
    }

    /// What a monster looks like. Hallucination follows the turn and the square, and uses no dice.
    pub fn mistake<'a>(
        &self,
        rules: &'a Rules,
        truth: &'a MonsterDef,
        square: IVec2,
    ) -> &'a MonsterDef {
        self.delude(rules.monsters.values(), square).unwrap_or(truth)
    }

    pub fn mistake_item(&self, rules: &Rules, truth: Item, square: IVec2) -> Item {
        self.delude(rules.items.values(), square).map_or(truth, Item::plain)
    }

    fn delude<T>(&self, mut options: impl Iterator<Item = T> + Clone, square: IVec2) -> Option<T> {
        let seed = (self.delusion? << 16) + i64::from(square.y << 8) + i64::from(square.x);
        options.nth(Dice::new(seed as u64).below(options.clone().count() as u64) as usize)
    }

    pub fn shows(&self, monster: &MonsterDef, square: IVec2) -> bool {
        self.shows_plainly(monster, square) || self.sensed.contains(&square)
    }

    /// To the eyes alone.
    pub fn shows_plainly(&self, monster: &MonsterDef, square: IVec2) -> bool {
        let visible = self.sees_invisible || !monster.abilities.contains(&Ability::Invisible);
        visible && !self.viewpoint.blind && self.sees(square) && !self.concealed.contains(&square)
    }
}

/// What came of looking around.
pub(crate) struct Glance {
    /// The squares in sight that may not be as the hero remembers them.
    pub news: Vec<IVec2>,
    /// Whether the hero has other means than the eyes to try.
    pub has_senses: bool,
}

pub(crate) fn look_around(
    In(change): In<Change>,
    (rules, clock): (Res<Rulebook>, Res<Clock>),
    hero: Single<(&Position, &Intrinsics, &Kit)>,
    monsters: Query<(&Position, &Mind)>,
    (mut map, mut sight, mut effort): (ResMut<Map>, ResMut<Sight>, ResMut<Effort>),
) -> Glance {
    let ((&Position { square: eye, .. }, intrinsics, kit), sight) = (*hero, &mut *sight);
    effort.0 += map.size.element_product() as usize;
    for square in monsters.iter().map(|(at, _)| at.square).chain([eye]) {
        // Someone who stands in a closed door has opened it.
        if let Some(open) = map.terrain(square).and_then(|id| rules.terrains[id].opens) {
            map.set_terrain(square, open);
        }
    }
    let is_redrawn = map.is_changed() || rules.is_changed();
    if is_redrawn || sight.views.len() > MAX_VIEWS {
        sight.views.clear();
    }
    if is_redrawn {
        let all =
            |wanted: &dyn Fn(&IVec2) -> bool| Squares::of(map.size, map.squares().filter(wanted));
        (sight.clear, sight.bright) =
            (all(&|&at| !map.is_opaque(&rules, at)), all(&|&at| !map.is_dark(at)));
    }

    let (blind, seen_before) = (intrinsics.can(Ability::Blind), sight.seen.clone());
    let viewpoint =
        Viewpoint { eye, reach: if blind { 1 } else { kit.lamplight.max(1).into() }, blind };
    if is_redrawn || sight.viewpoint != viewpoint {
        sight.cast(map.size, viewpoint);
    }
    let concealed =
        monsters.iter().filter(|(_, mind)| mind.hidden).map(|(at, _)| at.square).collect();
    let delusion = intrinsics.can(Ability::Hallucinating).then_some(clock.turn);
    let is_all_new = change >= Change::Scenery
        || is_redrawn
        || concealed != sight.concealed
        || delusion != sight.delusion;
    (sight.concealed, sight.delusion) = (concealed, delusion);
    sight.sensed.clear();
    sight.sees_invisible = intrinsics.can(Ability::SeesInvisible);

    let mut news: Vec<_> = sight.concealed.iter().copied().filter(|&at| sight.sees(at)).collect();
    if is_all_new {
        news.extend(sight.seen.iter());
    } else if !Arc::ptr_eq(&seen_before, &sight.seen) {
        news.extend(sight.seen.difference(&seen_before));
    }
    let has_senses = intrinsics.held().iter().any(|&(id, _)| rules.intrinsics[id].senses.is_some());
    Glance { news, has_senses }
}
