//! Frightening, angering, lulling, unmasking and transforming monsters.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::CurrentEffect,
        effect_context::EffectContext,
        events::Animation,
        grid::distance,
        world::{Mind, Monster, Position, Rulebook, Uid, UidIndex},
    },
    rules::{
        Id,
        defs::{EngineAnimation, EngineMessage, FrightenTarget, MonsterDef, Report, TagDef},
    },
};

pub(crate) fn frighten(
    In((who, turns, report)): In<(FrightenTarget, i64, Report)>,
    mut monsters: Query<(&Uid, Entity, &Position, &mut Mind)>,
    mut cx: EffectContext,
) {
    let mut frightened = Vec::new();
    for (_, monster, at, mut mind) in monsters.iter_mut().sort::<&Uid>() {
        let meant = match who {
            FrightenTarget::Foe => cx.foe() == Some(monster),
            FrightenTarget::Adjacent => distance(at.square, cx.hero()) == 1,
            FrightenTarget::Everyone => true,
        };
        if meant {
            (mind.asleep, mind.fleeing) = (false, mind.fleeing.max(turns));
            frightened.push(monster);
        }
    }
    let found = cx.result_for_monsters(&frightened);
    cx.report(report, found);
}

pub(crate) fn anger(
    In((tag, report)): In<(Id<TagDef>, Report)>,
    rules: Res<Rulebook>,
    mut monsters: Query<(&Uid, Entity, &Monster, &mut Mind)>,
    mut cx: EffectContext,
) {
    let mut angered = Vec::new();
    for (_, entity, monster, mut mind) in monsters.iter_mut().sort::<&Uid>() {
        if rules.monsters[monster.kind].tags.contains(&tag) {
            angered.extend((!mind.hostile).then_some(entity));
            *mind = Mind {
                hostile: true,
                tame: false,
                asleep: false,
                quarry: Some(cx.hero()),
                ..*mind
            };
        }
    }
    let found = cx.result_for_monsters(&angered);
    cx.report(report, found);
}

pub(crate) fn lull(cx: EffectContext, mut minds: Query<&mut Mind>) {
    if let Some(mut mind) = cx.foe().and_then(|foe| minds.get_mut(foe).ok()) {
        mind.asleep = true;
    }
}

pub(crate) fn unmask(mind: &mut Mind, def: &MonsterDef, square: IVec2, cx: &mut EffectContext) {
    mind.hidden = false;
    let on_hero = Animation::on(EngineAnimation::Unmasked.id(), cx.narrator.hero());
    let animation = Animation { source: cx.anchor(square), ..on_hero };
    cx.narrator.animate(animation);
    cx.narrator.say_of(EngineMessage::Unmasked, &def.indefinite());
}

/// The foe becomes another kind of monster, keeping its hit points and its level.
pub(crate) fn change_shape(
    In(kind): In<Id<MonsterDef>>,
    current: Res<CurrentEffect>,
    uids: Res<UidIndex>,
    mut monsters: Query<&mut Monster>,
) {
    if let Some(mut monster) = current.foe.and_then(|foe| monsters.get_mut(uids.entity(foe)?).ok())
    {
        monster.kind = kind;
    }
}
