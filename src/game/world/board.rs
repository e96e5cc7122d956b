//! Where things are, and questions about squares.

use std::hash::{Hash, Hasher};

use bevy::{
    ecs::{lifecycle::HookContext, system::SystemParam, world::DeferredWorld},
    platform::collections::HashMap,
    prelude::*,
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    feature::{Feature, Fountain},
    item::ItemState,
    map::{LevelId, Map},
    search::Hidden,
    squares::Squares,
    uid::Uid,
};
use crate::{
    game::{Rulebook, action::Direction, hero::Health},
    rules::{
        Id, Item,
        defs::{Ability, FeatureDef, Footing},
        eval::{Dice, FeatureFacts},
    },
};

/// Where something stands or lies. A carried item has none. To move a thing, insert a new one.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[component(immutable, on_insert = occupy, on_discard = vacate)]
pub struct Position {
    /// The level that it is on.
    pub level: LevelId,
    /// The column and row, from the top left.
    pub square: IVec2,
}

/// As one number, since squares are looked up many times a turn.
impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [x, y] = self.square.as_u16vec2().to_array();
        state.write_u64(u64::from(self.level.0) << 32 | u64::from(y) << 16 | u64::from(x));
    }
}

#[derive(Resource, Debug, Default)]
pub(crate) struct Occupants(HashMap<Position, SmallVec<[Entity; 2]>>);

fn occupy(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&at) = world.get::<Position>(entity) {
        world.resource_mut::<Occupants>().0.entry(at).or_default().push(entity);
    }
}

fn vacate(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if let Some(&at) = world.get::<Position>(entity) {
        world.resource_mut::<Occupants>().0.entry(at).or_default().retain(|other| *other != entity);
    }
}

#[derive(SystemParam)]
pub(crate) struct Board<'w, 's> {
    pub map: Res<'w, Map>,
    pub rules: Res<'w, Rulebook>,
    occupants: Res<'w, Occupants>,
    actors: Query<'w, 's, (), With<Health>>,
    features:
        Query<'w, 's, (&'static Uid, &'static Feature, Option<&'static Fountain>, Has<Hidden>)>,
    items: Query<'w, 's, (&'static Uid, ItemState)>,
}

impl Board<'_, '_> {
    #[inline]
    fn occupants(&self, square: IVec2) -> impl Iterator<Item = Entity> {
        self.occupants.0.get(&self.map.place(square)).into_iter().flatten().copied()
    }

    /// Whether anything at all stands or lies there.
    pub fn is_occupied(&self, square: IVec2) -> bool {
        self.occupants(square).next().is_some()
    }

    pub fn is_opaque(&self, square: IVec2) -> bool {
        self.map.is_opaque(&self.rules, square)
    }

    pub fn footing(&self, square: IVec2) -> Footing {
        self.map.footing(&self.rules, square)
    }

    pub fn actor_at(&self, square: IVec2) -> Option<Entity> {
        self.occupants(square).find(|&entity| self.actors.contains(entity))
    }

    pub fn feature_at(&self, square: IVec2) -> Option<(Uid, Id<FeatureDef>)> {
        let found = self.occupants(square).find_map(|entity| self.features.get(entity).ok());
        found.map(|(&uid, feature, ..)| (uid, feature.kind))
    }

    /// Unless it is hidden.
    pub fn shown_feature_at(&self, square: IVec2) -> Option<FeatureFacts> {
        let (_, feature, fountain, is_hidden) =
            self.occupants(square).find_map(|entity| self.features.get(entity).ok())?;
        (!is_hidden).then(|| feature.facts(fountain))
    }

    /// Oldest first.
    pub fn items_at(&self, square: IVec2) -> Vec<(Uid, Item)> {
        let found = self.items.iter_many(self.occupants(square));
        let mut items: Vec<_> = found.map(|(&uid, state)| (uid, state.get())).collect();
        items.sort_by_key(|(uid, _)| *uid);
        items
    }

    /// The features beside `square` that the hero can do something with, straight ones first.
    pub fn usable_features(
        &self,
        square: IVec2,
    ) -> impl Iterator<Item = (IVec2, Uid, Id<FeatureDef>)> {
        Direction::around(square).filter_map(|at| {
            let (uid, kind) = self.feature_at(at)?;
            let mut verbs = self.rules.features[kind].on.keys();
            verbs.any(|verb| verb.is_chosen()).then_some((at, uid, kind))
        })
    }

    pub fn is_blocked(&self, square: IVec2) -> bool {
        self.footing(square) == Footing::Solid
            || self.feature_at(square).is_some_and(|(_, kind)| self.rules.features[kind].blocks)
    }

    /// Whether a creature with these abilities could be there, if nobody else were.
    pub fn suits(&self, square: IVec2, abilities: &[Ability]) -> bool {
        let bears_it = match self.footing(square) {
            Footing::Firm => !abilities.contains(&Ability::Aquatic),
            Footing::Water => Ability::afloat(abilities),
            Footing::Solid => false,
        };
        bears_it && !self.is_blocked(square)
    }

    pub fn is_free(&self, square: IVec2, abilities: &[Ability]) -> bool {
        self.suits(square, abilities) && self.actor_at(square).is_none()
    }

    /// Up to `count` free squares, as few steps from `centre` as can be without crossing a wall.
    pub fn nearest_free(
        &self,
        centre: IVec2,
        count: usize,
        abilities: &[Ability],
        dice: &mut Dice,
    ) -> Vec<IVec2> {
        let mut found = Vec::new();
        let mut reached = Squares::of(self.map.size, [centre]);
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
