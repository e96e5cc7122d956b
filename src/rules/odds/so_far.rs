//! What the player has seen of a rule that has stopped at a question. The odds of each answer take it as given.

use crate::rules::{
    defs::Outcome,
    eval::{Evaluation, Question},
    id::Id,
};

/// The outcomes so far, and the question that has come after this many answers.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SoFar {
    pub outcomes: Vec<Id<Outcome>>,
    pub question: Question,
    pub answered: usize,
}

impl SoFar {
    pub(super) fn fits(&self, evaluation: &Evaluation) -> bool {
        evaluation.asked.get(self.answered).is_some_and(|asked| {
            // A refusal leaves only the rows round it.
            let before = evaluation.outcomes_in_first(asked.after.min(evaluation.effects.len()));
            asked.question == self.question
                && (evaluation.refusal.is_some() || before.eq(self.outcomes.iter().copied()))
        })
    }
}
