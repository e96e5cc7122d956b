//! The hero's six attributes, such as Strength.

use bevy::prelude::*;

use crate::rules::{
    Attribute, Rules,
    defs::{EngineFormula, RoleDef},
    eval::Dice,
};

/// The state of one attribute, such as Strength: its current value, its peak and its exercise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Reflect)]
pub(crate) struct Score {
    pub(crate) current: i64,
    pub(crate) peak: i64,
    pub(crate) training: i64,
}

impl Score {
    pub(crate) fn add(&mut self, amount: i64) {
        self.current += amount;
        self.peak = self.peak.max(self.current);
    }
}

/// The hero's six attributes, such as Strength, indexed by `Attribute`.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Reflect)]
#[reflect(Component)]
pub(crate) struct Attributes(pub(crate) [Score; 6]);

impl Attributes {
    /// The same, without the training that the player is not shown.
    pub(crate) fn as_shown(self) -> Self {
        Self(self.0.map(|score| Score { training: 0, ..score }))
    }

    /// The attribute's current value.
    pub(crate) fn get(&self, attribute: Attribute) -> i64 {
        self.0[attribute as usize].current
    }

    /// The value that the attribute returns to when it is restored.
    pub(crate) fn peak(&self, attribute: Attribute) -> i64 {
        self.0[attribute as usize].peak
    }

    /// Exercise minus abuse, built up towards the attribute's next change.
    pub(crate) fn training(&self, attribute: Attribute) -> i64 {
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
