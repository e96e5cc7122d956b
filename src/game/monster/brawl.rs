//! Fights between monsters: pets against enemies, and anyone against anyone in a conflict.

use bevy::prelude::*;

use super::{Mind, Monster, combat::focus_on};
use crate::{
    game::{
        Rulebook,
        event::{GameEvent, Showing},
        flow::{self, Call, Context, Roller, Stage, Task},
        world::{Position, Uid, Uids, distance},
    },
    rules::{
        Tone,
        defs::{EngineAnimation, EngineFormula, EngineMessage, FormulaInput, Placeholder},
        eval::{Effect, Facts},
    },
};

pub(crate) fn brawl(world: &mut World, attacker: Uid, victim: Uid) {
    if let Some((entity, context)) = focus_on(world, attacker) {
        let facts = flow::facts(world, context);
        world.call(trade_blows, (entity, victim, facts));
    }
}

/// Only a blow's damage counts: what it does besides is written with the hero in mind.
fn trade_blows(
    In((attacker, uid, facts)): In<(Entity, Uid, Facts)>,
    rules: Res<Rulebook>,
    uids: Res<Uids>,
    mut monsters: Query<(&Monster, &Position, &mut Mind)>,
    mut roller: Roller,
    mut stage: Stage,
) {
    let Some(victim) = uids.entity(uid) else { return };
    let Ok([(own, from, _), (other, to, mut mind)]) = monsters.get_many_mut([attacker, victim])
    else {
        return;
    };
    if distance(from.square, to.square) != 1 {
        return;
    }
    (mind.asleep, mind.hidden) = (false, false);
    let mut damage = 0;
    for (nth, blow) in rules.monsters[own.kind].blows() {
        let given = [
            (FormulaInput::Nth, nth as i64),
            (FormulaInput::Value, rules.monsters[other.kind].ac.into()),
        ];
        if roller.formula(EngineFormula::MonsterHitsMonster, &facts, &given) != 0 {
            damage += roller.roll(&blow.damage, &facts, &[]).max(0);
        }
    }
    let seen = stage.glimpse(attacker).or(stage.glimpse(victim)).is_some();
    if seen {
        // The lunge goes at whoever stands in the hero's place.
        let lunge = Showing {
            source: from.square,
            ..Showing::on_hero(EngineAnimation::FoeStrikes.id(), to.square, None)
        };
        let text = rules
            .line(EngineMessage::Brawls)
            .fill(Placeholder::Foe, &stage.name(attacker))
            .fill(Placeholder::Thing, &stage.name(victim));
        stage.narrator.emit(GameEvent::Shown(lunge));
        stage.narrator.emit(GameEvent::Said(text.sentence(), Tone::Neutral));
    }
    if damage > 0 {
        let context = Context { blameless: true, quiet: !seen, ..Context::foe(uid, to.square) };
        stage.agenda.then(Task::effect(Effect::Hurt(damage), context));
    }
}
