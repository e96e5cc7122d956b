//! What the hero can see from where they stand.

use bevy::{platform::collections::HashSet, prelude::*};
use num_rational::Rational32;

use super::{Map, Position, distance};
use crate::{
    game::{Carrying, Direction, Hero, Intrinsics, Mind, Rulebook, flow::Clock},
    rules::{
        Item, MonsterDef, Rules,
        defs::{Ability, Footing},
        lang::Dice,
    },
};

#[derive(Resource, Debug, Default)]
pub(in crate::game) struct Sight {
    /// Squares with a clear line to the hero, lit or not. The line works both ways.
    in_line: HashSet<IVec2>,
    seen: HashSet<IVec2>,
    pub(super) eye: IVec2,
    /// Where monsters lie hidden, and where they are perceived without the eyes.
    concealed: HashSet<IVec2>,
    pub(super) sensed: HashSet<IVec2>,
    sees_invisible: bool,
    blind: bool,
    /// While hallucinating, a number that changes every turn.
    delusion: Option<i64>,
}

impl Sight {
    pub fn is_in_line(&self, square: IVec2) -> bool {
        self.in_line.contains(&square)
    }

    pub fn sees(&self, square: IVec2) -> bool {
        self.seen.contains(&square)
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
        visible && !self.blind && self.sees(square) && !self.concealed.contains(&square)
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
    let solid = |square| map.footing(&rules, square) == Footing::Solid;

    let in_line = field_of_view(eye, map.size.max_element(), solid);
    let lit = |square| distance(eye, square) <= reach || !blind && !map.is_dark(square);
    let ground = |square| in_line.contains(&square) && !solid(square) && lit(square);
    // A wall shows by the light of the ground before it.
    let wall = |square| solid(square) && lit(square) && Direction::around(square).any(ground);
    let seen = in_line.iter().copied().filter(|&square| ground(square) || wall(square)).collect();
    *sight = Sight {
        in_line,
        seen,
        eye,
        concealed: monsters
            .iter()
            .filter(|(_, mind)| mind.hidden)
            .map(|(at, _)| at.square)
            .collect(),
        sensed: HashSet::new(),
        sees_invisible: intrinsics.can(Ability::SeesInvisible),
        blind,
        delusion: intrinsics.can(Ability::Hallucinating).then_some(clock.turn),
    };
}

/// Symmetric shadowcasting: the squares in line of sight, with the opaque ones that bound them.
pub(crate) fn field_of_view(
    eye: IVec2,
    range: i32,
    opaque: impl Fn(IVec2) -> bool,
) -> HashSet<IVec2> {
    let half = Rational32::new(1, 2);
    let mut visible: HashSet<IVec2> = [eye].into();
    for forward in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
        let mut rows = vec![(1, Rational32::from(-1), Rational32::from(1))];
        while let Some((depth, mut start, end)) = rows.pop() {
            if depth > range {
                continue;
            }
            let first = (start * depth + half).floor().to_integer();
            let last = (end * depth - half).ceil().to_integer();
            let mut was_opaque = None;
            for column in first..=last {
                let square = eye + forward * depth + forward.perp() * column;
                let is_opaque = opaque(square);
                if is_opaque || (start * depth..=end * depth).contains(&column.into()) {
                    visible.insert(square);
                }
                let edge = || Rational32::new(2 * column - 1, 2 * depth);
                match (was_opaque, is_opaque) {
                    (Some(true), false) => start = edge(),
                    (Some(false), true) => rows.push((depth + 1, start, edge())),
                    _ => {}
                }
                was_opaque = Some(is_opaque);
            }
            if was_opaque == Some(false) {
                rows.push((depth + 1, start, end));
            }
        }
    }
    visible
}
