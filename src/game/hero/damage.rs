//! Damage to the hero, and the reactions that can soften it before it lands.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{Agenda, CallSystem, RuleContext, Task},
        effect_context::EffectContext,
        events::ActorEventKind,
        scripts::{reactions_to, run_script},
        world::{Form, Health, Hero, Rulebook},
    },
    rules::{
        Stat,
        defs::{EngineAnimation, RuleEvent},
        eval::Effect,
        script_id::ScriptId,
    },
};

/// Damage that comes while other damage waits to land is not reacted to, so that no reaction sets itself off.
pub(crate) fn take_damage(world: &mut World, amount: i64, cause: String, context: RuleContext) {
    let may_be_met = amount > 0
        && world.resource::<Rulebook>().usage().reacts_to(RuleEvent::IncomingDamage)
        && world.resource_mut::<Agenda>().incoming_damage().is_none();
    let reactions = if may_be_met {
        reactions_to(world, RuleEvent::IncomingDamage, context)
    } else {
        default()
    };
    if reactions.is_empty() {
        return world.call(land_damage, (amount, cause));
    }
    let mut agenda = world.resource_mut::<Agenda>();
    reactions.into_iter().for_each(|(script, own)| agenda.then(Task::MeetDamage(script, own)));
    agenda.then(Task::LandDamage(amount, cause, context));
}

pub(crate) fn meet_damage(world: &mut World, script: ScriptId, context: RuleContext) {
    let value = world.resource_mut::<Agenda>().incoming_damage().copied();
    if value.is_some_and(|left| left > 0) {
        run_script(world, script, RuleContext { value, ..context });
    }
}

pub(crate) fn soften_damage(In(by): In<i64>, mut agenda: ResMut<Agenda>) {
    if let Some(amount) = agenda.incoming_damage() {
        *amount = amount.saturating_sub(by).max(0);
    }
}

pub(crate) fn land_damage(
    In((amount, cause)): In<(i64, String)>,
    hero: Single<(&mut Health, Has<Form>), With<Hero>>,
    mut cx: EffectContext,
) {
    let (mut health, polymorphed) = hero.into_inner();
    cx.narrator.tally("hp_lost", amount);
    if amount > 0 {
        let lost = amount.min(health.hp);
        health.hp -= lost;
        cx.animate_blow(EngineAnimation::HeroHurt, lost, *health);
        cx.narrator.tell_of_hero(ActorEventKind::StatChanged(Stat::Hp, -lost));
        let context = RuleContext { value: Some(amount), ..cx.current.context };
        cx.agenda.announce(&cx.narrator.rules, RuleEvent::Damaged, context);
    }
    if health.hp == 0 {
        let end = if polymorphed { Effect::Revert } else { Effect::Die { cause } };
        cx.agenda.then(Task::effect(end, cx.current.context));
    }
}
