//! Frightening, angering, lulling and unmasking monsters.

use bevy::prelude::*;

use super::{Mind, Monster};
use crate::{
    game::{
        Rulebook,
        event::{GameEvent, Showing},
        flow::Stage,
        world::{Position, Uid, distance},
    },
    rules::{
        Id,
        defs::{EngineAnimation, EngineMessage, FrightenTarget, MonsterDef, Report, TagDef},
    },
};

pub(crate) fn frighten(
    In((who, turns, report)): In<(FrightenTarget, i64, Report)>,
    mut monsters: Query<(&Uid, Entity, &Position, &mut Mind)>,
    mut stage: Stage,
) {
    let mut frightened = Vec::new();
    for (_, monster, at, mut mind) in monsters.iter_mut().sort::<&Uid>() {
        let meant = match who {
            FrightenTarget::Foe => stage.foe() == Some(monster),
            FrightenTarget::Adjacent => distance(at.square, stage.hero()) == 1,
            FrightenTarget::Everyone => true,
        };
        if meant {
            (mind.asleep, mind.fleeing) = (false, mind.fleeing.max(turns));
            frightened.push(monster);
        }
    }
    let found = stage.among(&frightened);
    stage.report(report, found);
}

pub(crate) fn anger(
    In((tag, report)): In<(Id<TagDef>, Report)>,
    rules: Res<Rulebook>,
    mut monsters: Query<(&Uid, Entity, &Monster, &mut Mind)>,
    mut stage: Stage,
) {
    let mut angered = Vec::new();
    for (_, entity, monster, mut mind) in monsters.iter_mut().sort::<&Uid>() {
        if rules.monsters[monster.kind].tags.contains(&tag) {
            angered.extend((!mind.hostile).then_some(entity));
            *mind = Mind {
                hostile: true,
                tame: false,
                asleep: false,
                quarry: Some(stage.hero()),
                ..*mind
            };
        }
    }
    let found = stage.among(&angered);
    stage.report(report, found);
}

pub(crate) fn lull(stage: Stage, mut minds: Query<&mut Mind>) {
    if let Some(mut mind) = stage.foe().and_then(|foe| minds.get_mut(foe).ok()) {
        mind.asleep = true;
    }
}

pub(crate) fn unmask(mind: &mut Mind, def: &MonsterDef, square: IVec2, stage: &mut Stage) {
    mind.hidden = false;
    let showing = Showing {
        source: square,
        ..Showing::on_hero(EngineAnimation::Unmasked.id(), stage.hero(), None)
    };
    stage.narrator.emit(GameEvent::Shown(showing));
    stage.narrator.say_of(EngineMessage::Unmasked, &def.indefinite());
}
