//! Finds the square at which an action is done. The game asks it of the truth, and the view of what the player knows.

use bevy::prelude::*;
use smallvec::SmallVec;

use super::action::{Action, Aim};
use crate::{
    game::grid::{Direction, distance},
    rules::{
        Rules,
        defs::{Footing, PlaceTaken, Trigger},
        verbs::Spot,
    },
};

impl Action<Trigger> {
    /// The square, and what is there that the action is about. `spot_at` tells what is on any square.
    pub(crate) fn target(
        self,
        rules: &Rules,
        hero: IVec2,
        spot_at: impl Fn(IVec2) -> Spot,
    ) -> Option<(IVec2, Spot)> {
        let (takes, reach) = (rules.takes(self.verb), rules.reach_of(self.verb));
        let answers = |spot: Spot| spot.script(rules, self.verb).is_some();
        let square = match (takes.place, self.aim) {
            (PlaceTaken::Square, Some(Aim::Square(square))) if distance(hero, square) <= reach => {
                square
            }
            (PlaceTaken::Direction, Some(Aim::Direction(way))) => {
                let mut last = hero;
                for _ in 0..reach {
                    let spot = spot_at(last + way.offset());
                    let is_solid =
                        spot.terrain.is_none_or(|id| rules.terrains[id].footing == Footing::Solid);
                    let is_blocked = spot.feature.is_some_and(|id| rules.features[id].blocks);
                    if !is_solid || answers(spot) {
                        last += way.offset();
                    }
                    if is_solid || is_blocked || spot.monster.is_some() || answers(spot) {
                        break;
                    }
                }
                last
            }
            _ if takes.looks_beside(self.item.is_some()) => {
                return self.beside(rules, hero, spot_at);
            }
            _ => return None,
        };
        Some((square, spot_at(square)))
    }

    /// The first thing beside the hero that answers: a monster, or else a feature, or else a terrain, underfoot too.
    fn beside(
        self,
        rules: &Rules,
        hero: IVec2,
        spot_at: impl Fn(IVec2) -> Spot,
    ) -> Option<(IVec2, Spot)> {
        let is_meant = |&square: &IVec2| match self.aim {
            Some(Aim::Direction(way)) => square == hero + way.offset(),
            _ => true,
        };
        let spots: SmallVec<[_; 9]> =
            Direction::around(hero).filter(is_meant).map(|at| (at, spot_at(at))).collect();
        let monsters =
            spots.iter().map(|&(at, it)| (at, Spot { monster: it.monster, ..default() }));
        let features =
            spots.iter().map(|&(at, it)| (at, Spot { feature: it.feature, ..default() }));
        let underfoot = std::iter::once(hero).filter(is_meant).map(|at| (at, spot_at(at)));
        let terrains = spots
            .iter()
            .copied()
            .chain(underfoot)
            .map(|(at, it)| (at, Spot { terrain: it.terrain, ..default() }));
        monsters
            .chain(features)
            .chain(terrains)
            .find(|(_, spot)| spot.script(rules, self.verb).is_some())
    }
}
