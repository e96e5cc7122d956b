//! Pathfinding over what the player knows, for travel, exploring and the bot alike.

use bevy::prelude::*;
use pathfinding::prelude::bfs;

use super::snapshot::{KnownMonster, Perception, Sighting};
use crate::{
    game::{
        grid::{Direction, distance, grid_index},
        world::KnownItem,
    },
    rules::{
        Item, Rules,
        defs::{Ability, Footing, Hook},
    },
};

/// The worst hazard that a route may cross. Each includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Risk {
    Nothing,
    /// Squares where a monster other than a pet stands.
    Crowds,
    Traps,
    Water,
}

/// Finds routes for the hero, using only what the player knows.
#[derive(Clone, Copy)]
pub(crate) struct Router<'a> {
    pub rules: &'a Rules,
    pub known: &'a Perception,
    pub risk_allowed: Risk,
}

/// A path that was found: its first move, its length and its last square.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Route {
    pub first: Option<Direction>,
    pub steps: usize,
    pub end: IVec2,
}

impl<'a> Router<'a> {
    pub(crate) fn new(rules: &'a Rules, known: &'a Perception) -> Self {
        Self { rules, known, risk_allowed: Risk::Nothing }
    }

    /// The risk of walking on to a square, or `None` if it is impassable or unknown.
    pub(crate) fn risk_of(&self, square: IVec2) -> Option<Risk> {
        let known = self.known.square(square)?;
        let feature = known.feature.map(|feature| &self.rules.features[feature.kind]);
        let is_pet = |sighting| matches!(sighting, Sighting::Seen(_, _, mind) if mind.tame);
        Some(match self.rules.terrains[known.terrain?].footing {
            Footing::Solid => return None,
            _ if feature.is_some_and(|def| def.blocks) => return None,
            Footing::Water if !Ability::afloat(&self.known.hero.abilities) => Risk::Water,
            _ if known.detected.is_some() || feature.is_some_and(|def| def.on.has(Hook::Enter)) => {
                Risk::Traps
            }
            _ if self.known.monster_at(square).is_some_and(|it| !is_pet(it)) => Risk::Crowds,
            _ => Risk::Nothing,
        })
    }

    fn allows(&self, square: IVec2) -> bool {
        self.risk_of(square).is_some_and(|risk| risk <= self.risk_allowed)
    }

    fn is_barred(&self, from: IVec2, to: IVec2) -> bool {
        let bar = self
            .known
            .square(to)
            .and_then(|it| self.rules.features[it.feature?.kind].bars.as_ref());
        bar.is_some_and(|bar| bar.stops(self.rules, self.known.facts.clone(), to - from))
    }

    /// The route to the nearest square that `is_goal` accepts.
    pub(crate) fn nearest(&self, is_goal: impl Fn(IVec2) -> bool) -> Option<Route> {
        let start = self.known.hero.square;
        let steps = |&square: &IVec2| {
            Direction::around(square)
                .filter(move |&next| self.allows(next) && !self.is_barred(square, next))
        };
        let path = bfs(&start, steps, |&square| is_goal(square))?;
        let first = path.get(1).and_then(|&next| Direction::of(next - start));
        Some(Route { first, steps: path.len() - 1, end: *path.last()? })
    }

    /// The route to `goal`, or to a square beside it if it cannot be stood on.
    pub(crate) fn to(&self, goal: IVec2) -> Option<Route> {
        let short_by = i32::from(!self.allows(goal));
        self.nearest(|square| distance(square, goal) <= short_by)
    }

    /// Whether standing on a square would show more of the level.
    pub(crate) fn is_frontier(&self, square: IVec2) -> bool {
        Direction::around(square).any(|near| {
            grid_index(self.known.size, near).is_some() && self.known.terrain_at(near).is_none()
        })
    }

    /// Whether a monster that is coming for the hero could reach them in a move or two.
    pub(crate) fn is_in_danger(&self) -> bool {
        const NEAR: i32 = 4;
        self.known.threats().any(|threat| {
            let reach = match threat.sighting {
                Sighting::Seen(kind, ..) => match &self.rules.monsters[kind] {
                    def if def.attacks.is_empty() => 0,
                    def if def.abilities.contains(&Ability::Aquatic) => 1,
                    _ => NEAR,
                },
                _ => 1,
            };
            distance(threat.square, self.known.hero.square) <= reach
        })
    }

    /// The squares of the enemies in sight, except those that are dangerous to strike.
    pub(crate) fn enemies_safe_to_strike(&self) -> impl Iterator<Item = IVec2> {
        let is_fair = |it: &&KnownMonster| match it.sighting {
            Sighting::Seen(kind, _, mind) => {
                mind.hostile && !self.rules.monsters[kind].is_dangerous_to_strike()
            }
            other => other == Sighting::Presence,
        };
        self.known.monsters.iter().filter(is_fair).map(|it| it.square)
    }

    /// The item seen on a square, unless it has a price.
    pub(crate) fn loot_at(&self, square: IVec2) -> Option<Item> {
        match self.known.square(square)?.item? {
            KnownItem::Seen(item) if item.price == 0 => Some(item),
            _ => None,
        }
    }
}
