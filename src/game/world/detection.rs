//! Knowing of things without seeing them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Map, Position, Uid};
use crate::{
    game::{
        Monster, Rulebook,
        flow::{Call, Clock, Found, Stage},
        perception::{KnownItem, KnownSquare},
    },
    rules::{Item, defs::Realm, lang::Report},
};

/// On a monster whose place the hero knows for now.
#[derive(Component, Debug, Clone, Copy, Serialize, Deserialize)]
pub(in crate::game) struct Sensed {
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

pub(in crate::game) fn detect(world: &mut World, what: Realm, turns: i64, report: Report) {
    let mut targets = match what {
        Realm::Monsters => world.call(detect_monsters, turns),
        Realm::Objects => world.call(detect_objects, ()),
    };
    targets.sort_by_key(|square| (square.y, square.x));
    targets.dedup();
    let announce = |In((report, mut targets)): In<(Report, Vec<IVec2>)>, mut stage: Stage| {
        targets.sort_by_key(|square| square.distance_squared(stage.hero()));
        stage.report(report, Found { count: targets.len(), targets, ..default() });
    };
    world.call(announce, (report, targets));
}

fn detect_monsters(
    In(turns): In<i64>,
    map: Res<Map>,
    clock: Res<Clock>,
    monsters: Query<(Entity, &Position), With<Monster>>,
    mut commands: Commands,
) -> Vec<IVec2> {
    let sense = |(monster, at): (Entity, &Position)| {
        commands.entity(monster).insert(Sensed { until: clock.turn + turns, class: true });
        at.square
    };
    monsters.iter().filter(|(_, at)| at.level == map.id).map(sense).collect()
}

fn detect_objects(
    rules: Res<Rulebook>,
    mut map: ResMut<Map>,
    items: Query<(&Uid, &Item, &Position)>,
) -> Vec<IVec2> {
    let level = map.id;
    let mut squares = Vec::new();
    for (_, item, at) in items.iter().sort::<&Uid>().filter(|(.., at)| at.level == level) {
        squares.push(at.square);
        if let Some(memory) = map.index(at.square).and_then(|index| map.memory.get_mut(index)) {
            let known = memory.get_or_insert_with(KnownSquare::default);
            known.item.get_or_insert(KnownItem::Class(rules.items[item.kind].class));
        }
    }
    squares
}
