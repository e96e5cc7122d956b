//! Rolls the engine's formulas with the game's dice.

use bevy::{
    ecs::system::SystemParam,
    prelude::{Deref, DerefMut, *},
};

use super::work_limit::WorkDone;
use crate::{
    game::{events::GameEvent, world::Rulebook},
    rules::{
        defs::{EngineFormula, Expr, FormulaInput},
        eval::{Dice, ExprEvaluator, Facts},
    },
};

/// The game's seeded random number generator, and its only source of chance.
#[derive(Resource, Debug, Clone, Deref, DerefMut)]
pub(crate) struct GameDice(pub Dice);

/// Evaluates formulas from the rules with the game's dice, and counts the work towards the action's limit.
#[derive(SystemParam)]
pub(crate) struct FormulaRoller<'w, 's> {
    pub rules: Res<'w, Rulebook>,
    pub dice: ResMut<'w, GameDice>,
    work: ResMut<'w, WorkDone>,
    commands: Commands<'w, 's>,
}

impl FormulaRoller<'_, '_> {
    pub(crate) fn formula(
        &mut self,
        formula: EngineFormula,
        facts: &Facts,
        given: &[(FormulaInput, i64)],
    ) -> i64 {
        self.roll(Res::clone(&self.rules).into_inner().formula(formula), facts, given)
    }

    /// Evaluates `expr`. A fault is reported and gives zero, so that it cannot end the game.
    pub(crate) fn roll(
        &mut self,
        expr: &Expr,
        facts: &Facts,
        given: &[(FormulaInput, i64)],
    ) -> i64 {
        if self.work.is_spent() {
            return 0;
        }
        let mut scope = ExprEvaluator::over(&self.rules, facts, given, &mut self.dice.0);
        let value = scope.value(expr);
        self.work.0 += scope.work();
        value.unwrap_or_else(|fault| {
            self.commands.write_message(GameEvent::Faulted(fault));
            0
        })
    }
}
