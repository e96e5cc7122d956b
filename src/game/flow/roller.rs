//! Rolls the engine's formulas with the game's dice.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Effort;
use crate::{
    game::{GameEvent, Rulebook},
    rules::{
        engine::{Formula, Given},
        lang::{Dice, Expr, Facts, Scope},
    },
};

/// The only source of chance in the game.
#[derive(Resource, Deref, DerefMut)]
pub(in crate::game) struct GameDice(pub Dice);

#[derive(SystemParam)]
pub(in crate::game) struct Roller<'w, 's> {
    pub rules: Res<'w, Rulebook>,
    pub dice: ResMut<'w, GameDice>,
    effort: ResMut<'w, Effort>,
    commands: Commands<'w, 's>,
}

impl Roller<'_, '_> {
    pub fn formula(&mut self, formula: Formula, facts: &Facts, given: &[(Given, i64)]) -> i64 {
        self.roll(Res::clone(&self.rules).into_inner().formula(formula), facts, given)
    }

    /// A fault is reported and reads as zero, so that it cannot end the game.
    pub fn roll(&mut self, expr: &Expr, facts: &Facts, given: &[(Given, i64)]) -> i64 {
        if self.effort.is_spent() {
            return 0;
        }
        let mut scope = Scope::over(&self.rules, facts, given, &mut self.dice.0);
        let value = scope.value(expr);
        self.effort.0 += scope.work();
        value.unwrap_or_else(|fault| {
            self.commands.write_message(GameEvent::Faulted(fault));
            0
        })
    }
}
