//! The `Locate` step, by which a crystal ball hints at a far-off place.

use super::{
    dungeon_layout::DungeonLayout, effect::Effect, expressions::ExprEvaluator, steps::StepEvaluator,
};
use crate::rules::defs::{FormulaInput, Stat, Var};

impl StepEvaluator<'_> {
    /// Picks a landmark floor at random, and sets `{place}`, `$gap` (the levels down to it) and `$same_branch`.
    /// It plays that floor's `vision`.
    pub(crate) fn locate(&mut self) {
        let ExprEvaluator { rules, facts, chooser, unrolled, narrates, .. } = &mut self.scope;
        let facts = facts.to_mut();
        let layout = DungeonLayout::of(rules, facts.hero.dungeon_seed);
        let landmarks = rules.floors.values().filter(|it| it.landmark.is_some());
        let landmarks = landmarks.filter_map(|it| Some((it, layout.place(it.id)?)));
        let landmarks: Vec<_> = landmarks.filter(|(_, place)| place.is_dealt).collect();
        if landmarks.is_empty() {
            return;
        }
        let (landmark, place) =
            landmarks[chooser.deciding_dice(1, landmarks.len() as u64) as usize - 1];
        let gap = Var::Local(FormulaInput::Gap.id());
        let same_branch = Var::Local(FormulaInput::SameBranch.id());
        unrolled.retain(|(var, _)| ![gap, same_branch].contains(var));
        facts.place.clone_from(&landmark.landmark);
        facts.set_local(FormulaInput::Gap.id(), place.depth - facts.hero.stat(Stat::Depth));
        facts.set_local(
            FormulaInput::SameBranch.id(),
            (facts.hero.branch == Some(place.branch)).into(),
        );
        // The odds keep it too, to say what the outcome does.
        if let Some(vision) = landmark.vision.filter(|_| *narrates || !chooser.rolls()) {
            self.emit(Effect::Show(vision));
        }
    }
}
