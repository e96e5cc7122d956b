//! The one judgement of what monsters could do, which every automatic move and the bot go by.

use bevy::prelude::*;

use super::enemy::Enemy;
use crate::{
    game::{
        grid::{Direction, distance},
        perception::{KnownMonster, Perception},
        world::Uid,
    },
    rules::{
        Id, Rules,
        defs::MonsterDef,
        eval::FoeFacts,
        harm::{Harm, Menace},
    },
};

/// The monsters that the player knows of and that could harm the hero.
pub(crate) struct Danger {
    pub(super) enemies: Vec<Enemy>,
    here: IVec2,
}

impl Danger {
    /// `remembered` are monsters that are out of sight, and taken to be where they were.
    pub(crate) fn of(rules: &Rules, known: &Perception, remembered: &[KnownMonster]) -> Self {
        let monsters = known.monsters.iter().chain(remembered);
        let mut enemies: Vec<_> = monsters.filter_map(|it| Enemy::of(rules, known, it)).collect();
        enemies.sort_by_key(|enemy| distance(enemy.known.square, known.hero.square));
        Self { enemies, here: known.hero.square }
    }

    /// Whether an enemy is coming for the hero, and could soon be attacking.
    pub(crate) fn is_pressing(&self) -> bool {
        self.pressing().is_some()
    }

    /// A step out of the line of a shot that would do `damage` or more, towards whoever is about to make it.
    pub(crate) fn dodges(&self, damage: i64) -> Vec<IVec2> {
        let is_dire = |(enemy, harm): &(&Enemy, Harm)| {
            distance(enemy.known.square, self.here) > 1 && harm.could_kill_at(damage)
        };
        let Some((enemy, _)) = self.harms_at(self.here, None).into_iter().find(is_dire) else {
            return Vec::new();
        };
        let gap = |at: IVec2| at.distance_squared(enemy.known.square);
        Direction::around(self.here)
            .filter(|&at| gap(at) < gap(self.here) && self.harms_at(at, None).is_empty())
            .collect()
    }

    pub(super) fn pressing(&self) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| enemy.is_pressing(self.here))
    }

    /// Each enemy that could harm a hero on `square` before their next move, with what it could do. The worst is last.
    pub(super) fn harms_at(&self, square: IVec2, struck: Option<Uid>) -> Vec<(&Enemy, Harm)> {
        let harms =
            self.enemies.iter().map(|it| (it, it.harm_at(square, Some(it.known.uid) == struck)));
        let mut harms: Vec<_> = harms.filter(|(_, harm)| !harm.is_none()).collect();
        harms.sort_by_key(|(_, harm)| (harm.kills, harm.may_kill, harm.damage));
        harms
    }
}

/// A monster that the floor is known for and that would kill the hero on sight, unless it is one of those `met`.
pub(super) fn deadly_dweller<'a>(
    rules: &'a Rules,
    known: &Perception,
    met: &[Id<MonsterDef>],
) -> Option<&'a MonsterDef> {
    let dwellers =
        rules.floors.get(known.floor?)?.warns_of.iter().filter(|kind| !met.contains(kind));
    dwellers.map(|&kind| &rules.monsters[kind]).find(|def| {
        let mut facts = known.facts.clone();
        facts.foe = Some(FoeFacts::fresh(def, 1));
        Menace::of(rules, &facts).from_afar.kills
    })
}
