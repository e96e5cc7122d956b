//! The six attributes: losing, restoring, raising and exercising them.

use bevy::prelude::*;
use strum::VariantArray;

use crate::{
    game::{
        agenda::{Agenda, CurrentEffect, FormulaRoller, GameDice, Task},
        events::{ActorEventKind, HeroNarrator},
        world::{Attributes, Clock, Rulebook},
    },
    rules::{
        Attribute, Stat,
        defs::{EngineFormula, EngineMessage, FormulaInput},
        eval::{Effect, Facts},
        text::Named,
    },
};

pub(crate) fn lose_attribute(
    In((attribute, amount, cause)): In<(Attribute, i64, String)>,
    rules: Res<Rulebook>,
    current: Res<CurrentEffect>,
    mut roller: FormulaRoller,
    mut attributes: Single<&mut Attributes>,
    mut agenda: ResMut<Agenda>,
    mut narrator: HeroNarrator,
) {
    let (def, score) = (rules.attribute(attribute), &mut attributes.0[attribute as usize]);
    let points = 0..def.shortfall(score.current, amount);
    let hp_lost_below_minimum: i64 =
        points.map(|_| roller.roll(&def.overdraft_hp, &Facts::default(), &[])).sum();
    let lost = amount.min(score.current - i64::from(def.min)).max(0);
    score.add(-lost);
    narrator.tell_of_hero(ActorEventKind::AttributeChanged(attribute, -lost));
    narrator.tally(format!("{}_lost", attribute.name()), lost);
    if hp_lost_below_minimum > 0 {
        agenda.then(Task::effect(
            Effect::Damage { amount: hp_lost_below_minimum, cause },
            current.context,
        ));
        agenda.then(Task::effect(
            Effect::ChangeStat(Stat::MaxHp, -hp_lost_below_minimum),
            current.context,
        ));
    }
}

/// Brings every attribute back to its peak.
pub(crate) fn restore_attributes(
    mut attributes: Single<&mut Attributes>,
    mut narrator: HeroNarrator,
) {
    for (&attribute, score) in Attribute::VARIANTS.iter().zip(&mut attributes.0) {
        narrator
            .tell_of_hero(ActorEventKind::AttributeChanged(attribute, score.peak - score.current));
        score.current = score.peak;
    }
}

pub(crate) fn improve_attribute(
    In(attribute): In<Attribute>,
    rules: Res<Rulebook>,
    mut attributes: Single<&mut Attributes>,
    mut narrator: HeroNarrator,
) {
    let is_below_cap = attributes.get(attribute) < rules.attribute(attribute).max.into();
    attributes.0[attribute as usize].add(is_below_cap.into());
    narrator.tell_of_hero(ActorEventKind::AttributeChanged(attribute, is_below_cap.into()));
}

/// Raises `count` different attributes, of those that are below their caps.
pub(crate) fn raise_attributes(
    In(count): In<i64>,
    rules: Res<Rulebook>,
    mut dice: ResMut<GameDice>,
    mut attributes: Single<&mut Attributes>,
    mut narrator: HeroNarrator,
) {
    let mut chosen = Attribute::VARIANTS.to_vec();
    chosen.retain(|&attribute| attributes.get(attribute) < rules.attribute(attribute).max.into());
    dice.shuffle(&mut chosen);
    chosen.truncate(count as usize);
    for &attribute in &chosen {
        attributes.0[attribute as usize].add(1);
        narrator.tell_of_hero(ActorEventKind::AttributeChanged(attribute, 1));
    }
    narrator.tally("attributes_gained", chosen.len() as i64);
}

pub(crate) fn train_attribute(
    In((attribute, by)): In<(Attribute, i64)>,
    mut roller: FormulaRoller,
    mut attributes: Single<&mut Attributes>,
) {
    let score = &mut attributes.0[attribute as usize];
    let given = [(FormulaInput::Value, score.current), (FormulaInput::Tally, by)];
    if roller.formula(EngineFormula::ExerciseCounts, &Facts::default(), &given) != 0 {
        let limit = roller.rules.constant(EngineFormula::ExerciseLimit).abs();
        score.training = (score.training + by).clamp(-limit, limit);
    }
}

/// Every so often, exercise and abuse may move an attribute.
pub(crate) fn apply_training(
    In(((), facts)): In<((), Facts)>,
    rules: Res<Rulebook>,
    mut roller: FormulaRoller,
    mut clock: ResMut<Clock>,
    mut attributes: Single<&mut Attributes>,
    mut narrator: HeroNarrator,
) {
    let is_first = clock.next_training == 0;
    let interval = roller.formula(
        EngineFormula::ExerciseInterval,
        &facts,
        &[(FormulaInput::Nth, (!is_first).into())],
    );
    clock.next_training += interval.max(1);
    for (&attribute, score) in
        Attribute::VARIANTS.iter().zip(&mut attributes.0).filter(|_| !is_first)
    {
        let (def, step) = (rules.attribute(attribute), score.training.signum());
        let given = [
            (FormulaInput::Value, score.current),
            (FormulaInput::Tally, score.training.abs()),
            (FormulaInput::Wisdom, (attribute == Attribute::Wis).into()),
        ];
        let in_range = (def.min.into()..=def.max.into()).contains(&(score.current + step));
        if def.trainable
            && step != 0
            && in_range
            && roller.formula(EngineFormula::ExerciseShows, &facts, &given) != 0
        {
            score.add(step);
            narrator.tell_of_hero(ActorEventKind::AttributeChanged(attribute, step));
            score.training = 0;
            narrator.say_of(
                if step > 0 { EngineMessage::AttributeUp } else { EngineMessage::AttributeDown },
                &def.name,
            );
        } else {
            score.training /= 2;
        }
    }
}
