//! Detecting things out of sight: the `Detect` and `Divine` steps, and a crystal ball's search.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    agenda::EffectResult,
    grid::Direction,
    world::{
        CarriedBy, Clock, Feature, Hero, Hidden, KnownItem, KnownSquare, Map, MapMemory, Monster,
        Position, Rulebook, Sensed, Uid,
    },
};
use crate::rules::{
    Id, ItemStack,
    defs::{ClassDef, DetectionKind, FeatureDef},
};

/// Reveals unseen things to the hero. Each search method returns the squares on which it found some.
#[derive(SystemParam)]
pub(crate) struct Detector<'w, 's> {
    pub rules: Res<'w, Rulebook>,
    map: Res<'w, Map>,
    clock: Res<'w, Clock>,
    memory: ResMut<'w, MapMemory>,
    hero: Single<'w, 's, &'static Position, With<Hero>>,
    monsters: Query<'w, 's, (Entity, &'static Monster, &'static Position)>,
    items: Query<
        'w,
        's,
        (&'static Uid, &'static ItemStack, AnyOf<(&'static Position, &'static CarriedBy)>),
    >,
    features: Query<'w, 's, (Entity, &'static Feature, &'static Position)>,
    commands: Commands<'w, 's>,
}

impl Detector<'_, '_> {
    /// Detects monsters of one class, or else of all. They stay known for `turns`.
    pub(crate) fn monsters(&mut self, class: Option<Id<ClassDef>>, turns: i64) -> Vec<IVec2> {
        let mut squares = Vec::new();
        for (entity, monster, at) in &self.monsters {
            if class.is_none_or(|it| it == self.rules.monsters[monster.kind].class) {
                self.commands
                    .entity(entity)
                    .insert(Sensed { until: self.clock.turn + turns, class: true });
                squares.push(at.square);
            }
        }
        squares
    }

    /// Detects items of one class, or else of all. What a monster carries is found on its square.
    pub(crate) fn items(&mut self, wanted: Option<Id<ClassDef>>) -> Vec<IVec2> {
        let mut squares = Vec::new();
        for (_, item, (lying, carrier)) in self.items.iter().sort::<&Uid>() {
            let at = lying.or_else(|| Some(self.monsters.get(carrier?.0).ok()?.2));
            let class = self.rules.items[item.kind].class;
            let Some(at) = at.filter(|_| wanted.is_none_or(|it| it == class)) else { continue };
            squares.push(at.square);
            let is_of_class = |known: &&mut KnownSquare| matches!(known.item, Some(KnownItem::Seen(seen)) if self.rules.items[seen.kind].class == class);
            // What the hero has seen there says more than its class.
            let known = self.memory.of_square(self.map.size, at.square);
            if let Some(known) = known.filter(|known| !is_of_class(known)) {
                known.item = Some(KnownItem::Class(class));
            }
        }
        squares
    }

    pub(crate) fn features(&mut self, class: Id<ClassDef>) -> Vec<IVec2> {
        let mut squares = Vec::new();
        for (entity, feature, at) in &self.features {
            if self.rules.features[feature.kind].class == Some(class) {
                squares.push(at.square);
                self.commands.entity(entity).remove::<Hidden>();
                let unseen = self
                    .memory
                    .of_square(self.map.size, at.square)
                    .filter(|known| known.feature.is_none());
                unseen.into_iter().for_each(|known| known.detected = Some(class));
            }
        }
        squares
    }

    pub(crate) fn terrain(&mut self, class: Id<ClassDef>) -> Vec<IVec2> {
        let squares: Vec<_> =
            self.map.squares_of(|id| self.rules.terrains[id].class == Some(class)).collect();
        for &square in &squares {
            let known = self.memory.of_square(self.map.size, square);
            known.into_iter().for_each(|known| known.terrain = self.map.terrain(square));
        }
        squares
    }

    /// Lists each square once, the nearest to the hero first.
    pub(crate) fn result(&self, mut targets: Vec<IVec2>) -> EffectResult {
        targets
            .sort_by_key(|square| (square.distance_squared(self.hero.square), square.y, square.x));
        targets.dedup();
        EffectResult { count: targets.len(), targets, ..default() }
    }
}

/// Shows every monster, or every item, on the level.
pub(crate) fn detect(
    In((what, turns)): In<(DetectionKind, i64)>,
    mut detector: Detector,
) -> EffectResult {
    let squares = match what {
        DetectionKind::Monsters => detector.monsters(None, turns),
        DetectionKind::Objects => detector.items(None),
    };
    detector.result(squares)
}

/// Tells in which direction the nearest feature of a kind lies.
pub(crate) fn divine(
    In(kind): In<Id<FeatureDef>>,
    rules: Res<Rulebook>,
    hero: Single<&Position, With<Hero>>,
    features: Query<(&Feature, &Position)>,
) -> EffectResult {
    let offsets =
        features.iter().filter(|(it, _)| it.kind == kind).map(|(_, at)| at.square - hero.square);
    let nearest = offsets.min_by_key(|offset| (offset.length_squared(), offset.to_array()));
    let way = nearest.and_then(Direction::towards);
    way.map_or_else(default, |way| EffectResult {
        count: 1,
        thing: rules.label(way).to_owned(),
        ..default()
    })
}
