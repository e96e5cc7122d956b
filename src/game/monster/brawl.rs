//! Fights between monsters: pets against enemies, and anyone against anyone in a conflict.

use bevy::prelude::*;

use super::combat::make_foe_current;
use crate::{
    game::{
        agenda::{FormulaRoller, RuleContext, Task},
        effect_context::EffectContext,
        events::{ActorEventKind, Animation, GameEvent},
        grid::{Direction, distance},
        scripts::call_with_facts,
        world::{Mind, Monster, Position, Rulebook, Uid, UidIndex},
    },
    rules::{
        Tone,
        defs::{EngineAnimation, EngineFormula, EngineMessage, FormulaInput, Placeholder},
        eval::{Effect, Facts},
    },
};

pub(crate) fn brawl(world: &mut World, attacker: Uid, victim: Uid) {
    if let Some((entity, context)) = make_foe_current(world, attacker) {
        call_with_facts(world, context, trade_blows, (entity, victim));
    }
}

/// One monster attacks another. Only damage counts, because an attack's other steps are written for the hero.
fn trade_blows(
    In(((attacker, uid), facts)): In<((Entity, Uid), Facts)>,
    rules: Res<Rulebook>,
    uids: Res<UidIndex>,
    mut monsters: Query<(&Monster, &Position, &mut Mind)>,
    mut roller: FormulaRoller,
    mut cx: EffectContext,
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
    let seen = cx.visible_sprite(attacker).or(cx.visible_sprite(victim)).is_some();
    if seen {
        // The animation lunges at its `hero` anchor, so the victim is put there.
        let on_victim = Animation::on(EngineAnimation::FoeStrikes.id(), cx.anchor(to.square));
        let lunge = Animation { source: cx.anchor(from.square), ..on_victim };
        let text = rules
            .line(EngineMessage::Brawls)
            .fill(Placeholder::Foe, &cx.name(attacker))
            .fill(Placeholder::Thing, &cx.name(victim));
        cx.tell_of_monster(attacker, ActorEventKind::Struck(uid));
        cx.narrator.animate(lunge);
        cx.narrator.emit(GameEvent::Said(text.sentence(), Tone::Neutral));
    }
    if damage > 0 {
        let context = RuleContext {
            is_not_the_heros_doing: true,
            direction: Direction::of(to.square - from.square),
            quiet: !seen,
            ..RuleContext::foe(uid, to.square)
        };
        cx.agenda.then(Task::effect(Effect::Hurt(damage), context));
    }
}
