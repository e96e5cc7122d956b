//! The six attributes: losing, restoring, raising and exercising them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{
    game::{
        Rulebook,
        event::Narrator,
        flow::{Agenda, Clock, Focus, GameDice, Roller, Task},
    },
    rules::{
        Attribute, Rules, Stat,
        defs::{EngineFormula, EngineMessage, FormulaInput, RoleDef},
        eval::{Dice, Effect, Facts},
        text::Named,
    },
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Score {
    current: i64,
    peak: i64,
    training: i64,
}

impl Score {
    fn add(&mut self, amount: i64) {
        self.current += amount;
        self.peak = self.peak.max(self.current);
    }
}

/// The hero's six attributes.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attributes([Score; 6]);

impl Attributes {
    /// Its value now.
    pub fn get(&self, attribute: Attribute) -> i64 {
        self.0[attribute as usize].current
    }

    /// The value to which restoring it would bring it back.
    pub fn peak(&self, attribute: Attribute) -> i64 {
        self.0[attribute as usize].peak
    }

    /// Exercise less abuse, since either last showed.
    pub fn training(&self, attribute: Attribute) -> i64 {
        self.0[attribute as usize].training
    }

    pub(crate) fn set(&mut self, attribute: Attribute, value: i64) {
        self.0[attribute as usize] = Score { current: value, peak: value, training: 0 };
    }

    /// A role's minimums, topped up at random, in proportion, to the starting total.
    pub(crate) fn of_role(role: &RoleDef, rules: &Rules, dice: &mut Dice) -> Self {
        let mut attributes = Self::default();
        for (score, least) in attributes.0.iter_mut().zip(role.attributes) {
            score.add(least.into());
        }
        let cap = rules.constant(EngineFormula::StartingAttributeCap).min(u8::MAX.into());
        let total: i64 = role.attributes.into_iter().map(i64::from).sum();
        for _ in total..rules.constant(EngineFormula::StartingAttributes) {
            let open = (0..6).filter(|&index| attributes.0[index].current < cap);
            let options: Vec<_> =
                open.map(|index| (index, role.attributes[index].into())).collect();
            let Some(index) = dice.weighted(&options) else { break };
            attributes.0[index].add(1);
        }
        attributes
    }
}

pub(crate) fn lose_attribute(
    In((attribute, amount, cause)): In<(Attribute, i64, String)>,
    rules: Res<Rulebook>,
    focus: Res<Focus>,
    mut roller: Roller,
    mut attributes: Single<&mut Attributes>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
) {
    let (def, score) = (rules.attribute(attribute), &mut attributes.0[attribute as usize]);
    let points = 0..def.shortfall(score.current, amount);
    let overdraft: i64 =
        points.map(|_| roller.roll(&def.overdraft_hp, &Facts::default(), &[])).sum();
    let lost = amount.min(score.current - i64::from(def.min)).max(0);
    score.add(-lost);
    narrator.tally(format!("{}_lost", attribute.name()), lost);
    if overdraft > 0 {
        agenda.then(Task::effect(Effect::Damage { amount: overdraft, cause }, focus.context));
        agenda.then(Task::effect(Effect::ChangeStat(Stat::MaxHp, -overdraft), focus.context));
    }
}

pub(crate) fn restore_attributes(mut attributes: Single<&mut Attributes>) {
    attributes.0.iter_mut().for_each(|score| score.current = score.peak);
}

pub(crate) fn improve_attribute(
    In(attribute): In<Attribute>,
    rules: Res<Rulebook>,
    mut attributes: Single<&mut Attributes>,
) {
    let is_below_cap = attributes.get(attribute) < rules.attribute(attribute).max.into();
    attributes.0[attribute as usize].add(is_below_cap.into());
}

/// Raises `count` different attributes, of those that are below their caps.
pub(crate) fn raise_attributes(
    In(count): In<i64>,
    rules: Res<Rulebook>,
    mut dice: ResMut<GameDice>,
    mut attributes: Single<&mut Attributes>,
    mut narrator: Narrator,
) {
    let mut chosen = Attribute::VARIANTS.to_vec();
    chosen.retain(|&attribute| attributes.get(attribute) < rules.attribute(attribute).max.into());
    dice.shuffle(&mut chosen);
    chosen.truncate(count as usize);
    for &attribute in &chosen {
        attributes.0[attribute as usize].add(1);
    }
    narrator.tally("attributes_gained", chosen.len() as i64);
}

pub(crate) fn train_attribute(
    In((attribute, by)): In<(Attribute, i64)>,
    mut roller: Roller,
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
pub(crate) fn show_training(
    In(facts): In<Facts>,
    rules: Res<Rulebook>,
    mut roller: Roller,
    mut clock: ResMut<Clock>,
    mut attributes: Single<&mut Attributes>,
    mut narrator: Narrator,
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
