//! Knowing of things without seeing them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    board::Position, feature::Feature, item::CarriedBy, map::Map, memory::Memory, search::Hidden,
    uid::Uid,
};
use crate::{
    game::{
        Rulebook,
        action::Direction,
        flow::{Call, Clock, Focus, Found, Stage},
        monster::Monster,
        perception::KnownItem,
    },
    rules::{
        Id, Item,
        defs::{ClassDef, DetectionKind, FeatureDef, Report},
    },
};

/// On a monster whose place the hero knows for now.
#[derive(Component, Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sensed {
    /// The last turn on which it is known.
    pub until: i64,
    /// Detection gives its class; a bump or a blow gives only its presence.
    pub class: bool,
}

impl Sensed {
    pub fn by_touch(clock: &Clock, already: Option<&Self>) -> Self {
        let felt = Self { until: clock.turn + 1, class: false };
        already.copied().filter(|sensed| sensed.until >= felt.until).unwrap_or(felt)
    }
}

/// A class, or else all of them.
type Filter = Option<Id<ClassDef>>;

pub(crate) fn detect(world: &mut World, what: DetectionKind, turns: i64, report: Report) {
    let targets = match what {
        DetectionKind::Monsters => world.call(detect_monsters, (None, turns)),
        DetectionKind::Objects => world.call(detect_objects, None),
    };
    world.call(announce, (report, targets, String::new()));
}

/// Shows everything on the level that is of the class sought.
pub(crate) fn scry(world: &mut World, turns: i64, report: Report) {
    let rules = world.resource::<Rulebook>().clone();
    let Some(class) = world.resource::<Focus>().sought.and_then(|it| rules.class_of(it)) else {
        return world.call(announce, (report, Vec::new(), String::new()));
    };
    let mut targets = world.call(detect_monsters, (Some(class.id), turns));
    targets.extend(world.call(detect_objects, Some(class.id)));
    targets.extend(world.call(detect_features, class.id));
    targets.extend(world.call(detect_terrain, class.id));
    world.call(announce, (report, targets, class.name.clone()));
}

fn announce(In((report, mut targets, thing)): In<(Report, Vec<IVec2>, String)>, mut stage: Stage) {
    targets.sort_by_key(|square| (square.distance_squared(stage.hero()), square.y, square.x));
    targets.dedup();
    stage.report(report, Found { count: targets.len(), targets, thing, ..default() });
}

fn detect_monsters(
    In((class, turns)): In<(Filter, i64)>,
    rules: Res<Rulebook>,
    clock: Res<Clock>,
    monsters: Query<(Entity, &Monster, &Position)>,
    mut commands: Commands,
) -> Vec<IVec2> {
    let mut squares = Vec::new();
    for (entity, monster, at) in &monsters {
        if class.is_none_or(|it| it == rules.monsters[monster.kind].class) {
            commands.entity(entity).insert(Sensed { until: clock.turn + turns, class: true });
            squares.push(at.square);
        }
    }
    squares
}

/// Tells in which direction the nearest feature of a kind lies.
pub(crate) fn divine(
    In((kind, report)): In<(Id<FeatureDef>, Report)>,
    features: Query<(&Feature, &Position)>,
    mut stage: Stage,
) {
    let offsets =
        features.iter().filter(|(it, _)| it.kind == kind).map(|(_, at)| at.square - stage.hero());
    let nearest = offsets.min_by_key(|offset| (offset.length_squared(), offset.to_array()));
    let found = nearest.and_then(Direction::towards).map(|way| Found {
        count: 1,
        thing: way.name().to_owned(),
        ..default()
    });
    stage.report(report, found.unwrap_or_default());
}

/// What a monster carries is found on its square.
fn detect_objects(
    In(wanted): In<Filter>,
    rules: Res<Rulebook>,
    map: Res<Map>,
    mut memory: ResMut<Memory>,
    items: Query<(&Uid, &Item, AnyOf<(&Position, &CarriedBy)>)>,
    carriers: Query<&Position, With<Monster>>,
) -> Vec<IVec2> {
    let mut squares = Vec::new();
    for (_, item, (lying, carrier)) in items.iter().sort::<&Uid>() {
        let (at, class) =
            (lying.or_else(|| carriers.get(carrier?.0).ok()), rules.items[item.kind].class);
        let Some(at) = at.filter(|_| wanted.is_none_or(|it| it == class)) else {
            continue;
        };
        squares.push(at.square);
        if let Some(known) = memory.of_square(map.size, at.square) {
            known.item = Some(KnownItem::Class(class));
        }
    }
    squares
}

fn detect_features(
    In(class): In<Id<ClassDef>>,
    rules: Res<Rulebook>,
    map: Res<Map>,
    mut memory: ResMut<Memory>,
    features: Query<(Entity, &Feature, &Position)>,
    mut commands: Commands,
) -> Vec<IVec2> {
    let mut squares = Vec::new();
    for (entity, feature, at) in &features {
        if rules.features[feature.kind].class == Some(class) {
            squares.push(at.square);
            commands.entity(entity).remove::<Hidden>();
            let unseen =
                memory.of_square(map.size, at.square).filter(|known| known.feature.is_none());
            unseen.into_iter().for_each(|known| known.detected = Some(class));
        }
    }
    squares
}

fn detect_terrain(
    In(class): In<Id<ClassDef>>,
    rules: Res<Rulebook>,
    map: Res<Map>,
    mut memory: ResMut<Memory>,
) -> Vec<IVec2> {
    let squares: Vec<_> = map.squares_of(|id| rules.terrains[id].class == Some(class)).collect();
    for &square in &squares {
        let terrain = map.terrain(square);
        memory.of_square(map.size, square).into_iter().for_each(|known| known.terrain = terrain);
    }
    squares
}
