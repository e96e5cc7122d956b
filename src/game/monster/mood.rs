//! Frightening, angering, lulling, unmasking and transforming monsters.

use bevy::prelude::*;

use crate::{
    game::{
        effect_context::EffectContext,
        events::Animation,
        grid::distance,
        world::{Holding, Mind, Monster, Position, Rulebook, Uid},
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
                // The one who was attacked is no less wronged for being angered with the rest.
                wronged: mind.wronged || !mind.hostile && cx.foe() == Some(entity),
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
    let name = cx.name_unmasked(def, square);
    cx.narrator.say_of(EngineMessage::Unmasked, &name);
}

/// The foe becomes another kind of monster, keeping its hit points and its level, and letting go of the hero.
pub(crate) fn change_shape(
    In(kind): In<Id<MonsterDef>>,
    cx: EffectContext,
    monsters: Query<&Monster>,
    mut commands: Commands,
) {
    if let Some((foe, &monster)) = cx.foe().and_then(|foe| Some((foe, monsters.get(foe).ok()?))) {
        commands.entity(foe).insert(Monster { kind, ..monster }).remove::<Holding>();
    }
}
