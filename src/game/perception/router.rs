//! Pathfinding over what the player knows, for travel, exploring and the bot alike.

use bevy::prelude::*;
use pathfinding::prelude::bfs;

use super::{
    foresight::HORIZON,
    snapshot::{Perception, Sighting},
};
use crate::{
    game::grid::{Direction, SquareSet, distance, grid_index},
    rules::{
        Rules,
        defs::{Ability, FeatureDef, Footing},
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
    /// Whether to go by the ground, since the hero will not stay afloat for long.
    pub is_coming_down: bool,
    /// Squares to keep off, whatever they are like.
    pub avoided: Option<&'a SquareSet>,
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
        let is_coming_down = known.turns_afloat(rules).is_some_and(|turns| turns <= HORIZON);
        Self { rules, known, risk_allowed: Risk::Nothing, is_coming_down, avoided: None }
    }

    /// The risk of walking on to a square, or `None` if it is impassable or unknown.
    pub(crate) fn risk_of(&self, square: IVec2) -> Option<Risk> {
        let known = self.known.square(square)?;
        let feature = known.feature.map(|feature| &self.rules.features[feature.kind]);
        let is_a_trap = |def: &FeatureDef| {
            !self.known.harm_of_entering(self.rules, def.id, self.is_coming_down).is_none()
        };
        let may_be_a_trap = |class| {
            self.rules.features.values().any(|def| def.class == Some(class) && is_a_trap(def))
        };
        let is_pet = |sighting| matches!(sighting, Sighting::Seen(_, _, mind) if mind.tame);
        let terrain = &self.rules.terrains[known.terrain?];
        Some(match terrain.footing {
            Footing::Solid => return None,
            _ if feature.is_some_and(|def| def.blocks) => return None,
            Footing::Water
                if self.is_coming_down || !Ability::afloat(&self.known.hero.abilities) =>
            {
                Risk::Water
            }
            _ if known.detected.is_some_and(may_be_a_trap) || feature.is_some_and(is_a_trap) => {
                Risk::Traps
            }
            _ if terrain.on.keys().next().is_some()
                && !self.known.harm_of_treading(self.rules, terrain.id).is_none() =>
            {
                Risk::Traps
            }
            _ if self.known.monster_at(square).is_some_and(|it| !is_pet(it)) => Risk::Crowds,
            _ => Risk::Nothing,
        })
    }

    fn allows(&self, square: IVec2) -> bool {
        self.avoided.is_none_or(|avoided| !avoided.contains(square))
            && self.risk_of(square).is_some_and(|risk| risk <= self.risk_allowed)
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
        let short_by = i32::from(!Self { avoided: None, ..*self }.allows(goal));
        self.nearest(|square| distance(square, goal) <= short_by)
    }

    /// Whether standing on a square would show more of the level.
    pub(crate) fn is_frontier(&self, square: IVec2) -> bool {
        Direction::around(square).any(|near| {
            grid_index(self.known.size, near).is_some() && self.known.terrain_at(near).is_none()
        })
    }
}
