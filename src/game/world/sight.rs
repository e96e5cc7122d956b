//! What the hero can see from where they stand.

use std::sync::Arc;

use bevy::{platform::collections::HashSet, prelude::*};

use super::{Map, Position, Squares, distance, field_of_view};
use crate::{
    game::{Carrying, Direction, Health, Hero, Intrinsics, Mind, Rulebook, flow::Clock},
    rules::{Item, MonsterDef, Rules, defs::Ability, lang::Dice},
};

#[derive(Resource, Debug, Default)]
pub(in crate::game) struct Sight {
    /// Squares with a clear line to the hero, lit or not. The line works both ways.
    in_line: Squares,
    pub seen: Arc<Squares>,
    viewpoint: Viewpoint,
    /// Where monsters lie hidden, and where they are perceived without the eyes.
    pub(super) concealed: HashSet<IVec2>,
    pub(super) sensed: HashSet<IVec2>,
    sees_invisible: bool,
    /// While hallucinating, a number that changes every turn.
    delusion: Option<i64>,
}

/// With the map, all that decides which squares are seen.
#[derive(Debug, Default, PartialEq)]
struct Viewpoint {
    eye: IVec2,
    /// How far the hero sees in the dark.
    reach: i32,
    blind: bool,
}

impl Sight {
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

/// Someone who stands in a closed door has opened it.
pub(in crate::game) fn open_doors(
    rules: Res<Rulebook>,
    mut map: ResMut<Map>,
    actors: Query<&Position, With<Health>>,
) {
    for at in &actors {
        if let Some(open) = map.terrain(at.square).and_then(|id| rules.terrains[id].opens) {
            map.set_terrain(at.square, open);
        }
    }
}

pub(in crate::game) fn look_around(
    rules: Res<Rulebook>,
    map: Res<Map>,
    clock: Res<Clock>,
    hero: Single<(&Position, &Intrinsics, Option<&Carrying>), With<Hero>>,
    items: Query<&Item>,
    monsters: Query<(&Position, &Mind)>,
    mut sight: ResMut<Sight>,
) {
    let (&Position { square: eye, .. }, intrinsics, pack) = *hero;
    let lamps = items.iter_many(pack.into_iter().flat_map(|pack| pack.iter()));
    let lamplight = lamps.filter_map(|item| item.light(&rules)).map(|light| light.reveals).max();
    let blind = intrinsics.can(Ability::Blind);
    let reach = i32::from(lamplight.filter(|_| !blind).unwrap_or(1).max(1));
    let viewpoint = Viewpoint { eye, reach, blind };
    if sight.viewpoint != viewpoint || map.is_changed() || rules.is_changed() {
        let opaque = |square| map.is_opaque(&rules, square);
        let in_line = Squares::of(map.size, field_of_view(eye, map.size.max_element(), opaque));
        let lit =
            |&square: &IVec2| distance(eye, square) <= reach || !blind && !map.is_dark(square);
        let ground = Squares::of(
            map.size,
            in_line.iter().filter(lit).filter(|&at| at == eye || !opaque(at)),
        );
        // A wall shows by the light of the ground before it.
        let shows = |&at: &IVec2| {
            ground.contains(at) || Direction::around(at).any(|near| ground.contains(near))
        };
        sight.seen = Arc::new(Squares::of(map.size, in_line.iter().filter(lit).filter(shows)));
        (sight.in_line, sight.viewpoint) = (in_line, viewpoint);
    }
    sight.concealed =
        monsters.iter().filter(|(_, mind)| mind.hidden).map(|(at, _)| at.square).collect();
    sight.sensed.clear();
    sight.sees_invisible = intrinsics.can(Ability::SeesInvisible);
    sight.delusion = intrinsics.can(Ability::Hallucinating).then_some(clock.turn);
}
