//! The `Locate` step, by which a crystal ball hints at a far-off place.

use super::{effect::Effect, expressions::ExprEvaluator, steps::StepEvaluator};
use crate::rules::defs::{FormulaInput, Stat, Var};

impl StepEvaluator<'_> {
    /// Picks a landmark floor at random, and sets `{place}`, `$gap` (the levels down to it) and `$same_branch`.
    /// It plays that floor's `vision`.
    pub(crate) fn locate(&mut self) {
        let ExprEvaluator { rules, facts, chooser, unrolled, narrates, .. } = &mut self.scope;
        let facts = facts.to_mut();
        let landmarks: Vec<_> = rules.floors.values().filter(|it| it.landmark.is_some()).collect();
        if landmarks.is_empty() {
            return;
        }
        let landmark = landmarks[chooser.deciding_dice(1, landmarks.len() as u64) as usize - 1];
        let gap = Var::Local(FormulaInput::Gap.id());
        let same_branch = Var::Local(FormulaInput::SameBranch.id());
        unrolled.retain(|(var, _)| ![gap, same_branch].contains(var));
        facts.place.clone_from(&landmark.landmark);
        facts.set_local(
            FormulaInput::Gap.id(),
            i64::from(landmark.depth) - facts.hero.stat(Stat::Depth),
        );
        facts.set_local(
            FormulaInput::SameBranch.id(),
            (facts.hero.branch == Some(landmark.branch)).into(),
        );
        // The odds keep it too, to say what the outcome does.
        if let Some(vision) = landmark.vision.filter(|_| *narrates || !chooser.rolls()) {
            self.emit(Effect::Show(vision));
        }
    }
}
