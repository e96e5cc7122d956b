//! Rolls the engine's formulas with the game's dice.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::resolve::Effort;
use crate::{
    game::{Rulebook, event::GameEvent},
    rules::{
        defs::{EngineFormula, Expr, FormulaInput},
        eval::{Dice, ExprEvaluator, Facts},
    },
};

/// The only source of chance in the game.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct GameDice(pub Dice);

#[derive(SystemParam)]
pub(crate) struct Roller<'w, 's> {
    pub rules: Res<'w, Rulebook>,
    pub dice: ResMut<'w, GameDice>,
    effort: ResMut<'w, Effort>,
    commands: Commands<'w, 's>,
}

impl Roller<'_, '_> {
    pub fn formula(
        &mut self,
        formula: EngineFormula,
        facts: &Facts,
        given: &[(FormulaInput, i64)],
    ) -> i64 {
        self.roll(Res::clone(&self.rules).into_inner().formula(formula), facts, given)
    }

    /// A fault is reported and reads as zero, so that it cannot end the game.
    pub fn roll(&mut self, expr: &Expr, facts: &Facts, given: &[(FormulaInput, i64)]) -> i64 {
        if self.effort.is_spent() {
            return 0;
        }
        let mut scope = ExprEvaluator::over(&self.rules, facts, given, &mut self.dice.0);
        let value = scope.value(expr);
        self.effort.0 += scope.work();
        value.unwrap_or_else(|fault| {
            self.commands.write_message(GameEvent::Faulted(fault));
            0
        })
    }
}
