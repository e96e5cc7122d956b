//! The hero's numbers, wounds and death.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Hero, form::Form};
use crate::{
    game::{
        Rulebook,
        event::GameEvent,
        flow::{Focus, Stage, Task},
    },
    rules::{
        Stat, Tone,
        defs::{EngineAnimation, EngineMessage},
        eval::Effect,
    },
};

/// Hit points, of the hero or a monster.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    /// How many are left.
    pub hp: i64,
    /// How many there can be.
    pub max: i64,
}

impl Health {
    pub(crate) fn full(max: i64) -> Self {
        Self { hp: max.max(1), max: max.max(1) }
    }
}

/// How seasoned the hero is.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Experience {
    /// The experience level, XL.
    pub level: i64,
    /// Points earned in all.
    pub points: i64,
}

impl Default for Experience {
    fn default() -> Self {
        Self { level: 1, points: 0 }
    }
}

/// The hero's own Luck, before any luckstone.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Luck(pub i64);

/// The hero's gold.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purse(pub i64);

/// How well fed the hero is.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nutrition(pub i64);

pub(crate) fn change_stat(
    In((stat, by)): In<(Stat, i64)>,
    rules: Res<Rulebook>,
    hero: Single<(&mut Health, &mut Experience, &mut Luck, &mut Purse, &mut Nutrition)>,
    mut events: MessageWriter<GameEvent>,
) {
    let (mut health, mut experience, mut luck, mut purse, mut nutrition) = hero.into_inner();
    let hunger = rules.hunger_at(nutrition.0).map(|state| state.id);
    let value = match stat {
        Stat::Hp => &mut health.hp,
        Stat::MaxHp => &mut health.max,
        Stat::Xl => &mut experience.level,
        Stat::Experience => &mut experience.points,
        Stat::Luck => &mut luck.0,
        Stat::Gold => &mut purse.0,
        Stat::Nutrition => &mut nutrition.0,
        _ => return,
    };
    let (least, most) = rules.range_of(stat);
    *value = value.saturating_add(by).clamp(least, most);
    health.hp = health.hp.min(health.max);
    let hungrier = rules.hunger_at(nutrition.0).filter(|state| by < 0 && Some(state.id) != hunger);
    if let Some(text) = hungrier.and_then(|state| state.say.clone()) {
        events.write(GameEvent::Said(text, Tone::Bad));
    }
}

pub(crate) fn take_damage(
    In((amount, cause)): In<(i64, String)>,
    focus: Res<Focus>,
    hero: Single<(&mut Health, Has<Form>), With<Hero>>,
    mut stage: Stage,
) {
    let (mut health, polymorphed) = hero.into_inner();
    stage.narrator.tally("hp_lost", amount);
    if amount > 0 {
        health.hp = (health.hp - amount).max(0);
        stage.show(EngineAnimation::HeroHurt.id());
    }
    if health.hp == 0 {
        let end = if polymorphed { Effect::Revert } else { Effect::Die { cause } };
        stage.agenda.then(Task::effect(end, focus.context));
    }
}

pub(crate) fn die(
    In(cause): In<String>,
    mut health: Single<&mut Health, With<Hero>>,
    mut stage: Stage,
) {
    health.hp = 0;
    stage.show(EngineAnimation::HeroDies.id());
    stage.narrator.say_of(EngineMessage::Died, &cause);
    stage.narrator.emit(GameEvent::Died(cause));
}
