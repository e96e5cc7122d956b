//! Questions about squares: who is there, and whether a creature could be.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    feature::{Feature, Hidden},
    health::Health,
    map::Map,
    position::Occupants,
    rulebook::Rulebook,
    uid::Uid,
};
use crate::{
    game::grid::{Direction, SquareSet},
    rules::{
        Id,
        defs::{Ability, FeatureDef, Footing},
        eval::Dice,
    },
};

/// Read-only queries about the current level's squares: what is on one, and whether a creature could stand there.
#[derive(SystemParam)]
pub(crate) struct Board<'w, 's> {
    pub map: Res<'w, Map>,
    pub rules: Res<'w, Rulebook>,
    occupants: Res<'w, Occupants>,
    actors: Query<'w, 's, (), With<Health>>,
    features: Query<'w, 's, (&'static Uid, &'static Feature, Has<Hidden>)>,
}

impl Board<'_, '_> {
    #[inline]
    pub(crate) fn occupants(&self, square: IVec2) -> impl Iterator<Item = Entity> {
        self.occupants.0.get(&self.map.place(square)).into_iter().flatten().copied()
    }

    /// Whether anything at all stands or lies there.
    pub(crate) fn is_occupied(&self, square: IVec2) -> bool {
        self.occupants(square).next().is_some()
    }

    pub(crate) fn is_opaque(&self, square: IVec2) -> bool {
        self.map.is_opaque(&self.rules, square)
    }

    pub(crate) fn footing(&self, square: IVec2) -> Footing {
        self.map.footing(&self.rules, square)
    }

    pub(crate) fn actor_at(&self, square: IVec2) -> Option<Entity> {
        self.occupants(square).find(|&entity| self.actors.contains(entity))
    }

    pub(crate) fn feature_at(&self, square: IVec2) -> Option<(Uid, Id<FeatureDef>)> {
        let found = self.occupants(square).find_map(|entity| self.features.get(entity).ok());
        found.map(|(&uid, feature, ..)| (uid, feature.kind))
    }

    /// The features beside `square` that the hero can do something with, diagonal ones last.
    pub(crate) fn usable_features(
        &self,
        square: IVec2,
    ) -> impl Iterator<Item = (IVec2, Uid, Id<FeatureDef>)> {
        Direction::around(square).filter_map(|at| {
            let (uid, kind) = self.feature_at(at)?;
            let is_usable =
                self.rules.features[kind].is_usable() && self.hidden_feature_at(at).is_none();
            is_usable.then_some((at, uid, kind))
        })
    }

    /// The feature on a square, if it has been neither found nor set off.
    pub(crate) fn hidden_feature_at(&self, square: IVec2) -> Option<Entity> {
        self.occupants(square)
            .find(|&entity| self.features.get(entity).is_ok_and(|(.., is_hidden)| is_hidden))
    }

    pub(crate) fn is_blocked(&self, square: IVec2) -> bool {
        self.footing(square) == Footing::Solid
            || self.feature_at(square).is_some_and(|(_, kind)| self.rules.features[kind].blocks)
    }

    /// Whether a creature with these abilities can live on the terrain of a square.
    pub(crate) fn bears(&self, square: IVec2, abilities: &[Ability]) -> bool {
        self.footing(square).bears(abilities)
    }

    /// Whether a creature with these abilities could be there, if nobody else were.
    pub(crate) fn suits(&self, square: IVec2, abilities: &[Ability]) -> bool {
        self.bears(square, abilities) && !self.is_blocked(square)
    }

    pub(crate) fn is_free(&self, square: IVec2, abilities: &[Ability]) -> bool {
        self.suits(square, abilities) && self.actor_at(square).is_none()
    }

    /// Up to `count` free squares, as few moves from `centre` as possible without crossing a wall.
    pub(crate) fn nearest_free(
        &self,
        centre: IVec2,
        count: usize,
        abilities: &[Ability],
        dice: &mut Dice,
    ) -> Vec<IVec2> {
        let mut found = Vec::new();
        let mut reached = SquareSet::of(self.map.size, [centre]);
        let mut ring = vec![centre];
        while found.len() < count && !ring.is_empty() {
            let mut free: Vec<_> =
                ring.iter().copied().filter(|&at| self.is_free(at, abilities)).collect();
            dice.shuffle(&mut free);
            found.extend(free);
            let around = ring.into_iter().flat_map(Direction::around);
            ring = around
                .filter(|&at| reached.insert(at) && self.footing(at) != Footing::Solid)
                .collect();
        }
        found.truncate(count);
        found
    }
}
