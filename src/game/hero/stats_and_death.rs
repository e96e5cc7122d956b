//! The hero's stats and death, and the end of the game.

use bevy::prelude::*;

use crate::{
    game::{
        agenda::{Agenda, Task},
        effect_context::EffectContext,
        events::{ActorEventKind, Ending, FountainRecord, GameEvent, HeroNarrator, Narrator},
        new_game::NewGame,
        world::{Experience, Form, Health, Hero, Luck, Nutrition, Purse, Rulebook},
    },
    rules::{
        Stat, Tone,
        defs::{EngineAnimation, EngineMessage},
        eval::Effect,
        odds::OddsRow,
    },
};

pub(crate) fn change_stat(
    In((stat, by)): In<(Stat, i64)>,
    rules: Res<Rulebook>,
    hero: Single<(&mut Health, &mut Experience, &mut Luck, &mut Purse, &mut Nutrition)>,
    mut forms: Query<&mut Form>,
    mut narrator: HeroNarrator,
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
    let before = std::mem::replace(value, value.saturating_add(by).clamp(least, most));
    let after = *value;
    health.hp = health.hp.min(health.max);
    // What befalls the hero outlasts the shape that they are in.
    for mut form in forms.iter_mut().filter(|_| stat == Stat::MaxHp) {
        let max = form.own.max.saturating_add(by).clamp(least, most);
        form.own = Health { hp: form.own.hp.min(max), max };
    }
    let after = if stat == Stat::Hp { health.hp } else { after };
    narrator.tell_of_hero(ActorEventKind::StatChanged(stat, after - before));
    let hungrier = rules.hunger_at(nutrition.0).filter(|state| by < 0 && Some(state.id) != hunger);
    if let Some(text) = hungrier.and_then(|state| state.say.clone()) {
        narrator.emit(GameEvent::Said(text, Tone::Bad));
    }
}

pub(crate) fn die(
    In(cause): In<String>,
    mut health: Single<&mut Health, With<Hero>>,
    mut cx: EffectContext,
) {
    cx.narrator.tell_of_hero(ActorEventKind::StatChanged(Stat::Hp, -health.hp));
    health.hp = 0;
    cx.animate(EngineAnimation::HeroDies.id());
    cx.narrator.say_of(EngineMessage::Died, &cause);
    cx.narrator.emit(GameEvent::Died(cause));
}

/// Death in a show: the hero falls, and gets up again.
pub(crate) fn play_dead(
    In(cause): In<String>,
    mut health: Single<&mut Health, With<Hero>>,
    mut cx: EffectContext,
) {
    cx.narrator.emit(GameEvent::Outcome(OddsRow::death()));
    health.hp = 0;
    cx.animate(EngineAnimation::HeroDies.id());
    cx.narrator.say_of(EngineMessage::Died, &cause);
    cx.agenda.abandon();
    let rises = [
        Effect::Show(EngineAnimation::StageEntrance.id()),
        Effect::ChangeStat(Stat::Hp, health.max),
        Effect::Say(cx.narrator.rules.line(EngineMessage::OnlyAShow).sentence(), Tone::Good),
    ];
    rises.into_iter().for_each(|effect| cx.agenda.then(Task::effect(effect, default())));
}

/// Ends the game, and drops whatever was under way. Outside a Descent, there is nothing to win.
pub(crate) fn end_game(
    In(ending): In<Ending>,
    game: Res<NewGame>,
    luck: Res<FountainRecord>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut commands: Commands,
) {
    if game.is_descent() {
        narrator.emit(GameEvent::Ended(ending.clone(), luck.clone()));
    } else if ending.won {
        return;
    }
    agenda.abandon();
    commands.insert_resource(ending);
}
