//! Rolls an action's rule, at random or steered to a forced outcome. It needs no world, so any thread can.

use super::learn_from_odds::{Learner, Lesson};
use crate::rules::{
    Rules,
    eval::{Dice, Evaluation, ExprEvaluator, Halt, evaluate},
    odds::{ForcedOutcome, OddsQuery},
};

/// What came of rolling a rule, before any of it has happened.
pub(super) struct Roll {
    pub evaluation: Result<Evaluation, Halt>,
    /// Whether the fountain must be magic, to agree with a forced outcome.
    pub magic: Option<bool>,
    pub lesson: Option<Lesson>,
}

impl Roll {
    /// `learner` is `None` if nobody is watching.
    pub(super) fn honest(
        rules: &Rules,
        query: &OddsQuery,
        dice: &mut Dice,
        learner: Option<Learner>,
    ) -> Self {
        let evaluator =
            ExprEvaluator::new(rules, query.facts.clone(), dice).narrating(learner.is_some());
        let (evaluation, _) = evaluate(evaluator, query.script.steps(rules));
        let lesson = learner.zip(evaluation.as_ref().ok()).and_then(|(learner, evaluation)| {
            let weighing = learner.wants_odds().then(|| query.weighing(rules).ok()).flatten();
            learner.lesson(rules, weighing.as_ref(), evaluation)
        });
        Self { evaluation, magic: None, lesson }
    }

    /// Steers the dice to `outcome`, unless that cannot come up.
    ///
    /// The path is chosen from what the player knows, and the fountain is made to agree, so forcing never reveals its magic.
    pub(super) fn forced(
        rules: &Rules,
        query: &OddsQuery,
        dice: &mut Dice,
        learner: Option<Learner>,
        outcome: ForcedOutcome,
    ) -> Option<Self> {
        let weighing = match query.weighing(rules) {
            Ok(weighing) => weighing,
            Err(fault) => {
                return Some(Self {
                    evaluation: Err(Halt::Fault(fault)),
                    magic: None,
                    lesson: None,
                });
            }
        };
        let (magic, path) = weighing.steer(outcome, dice)?;
        let facts = query.facts.clone().beside(query.facts.feature.map(|it| it.with_magic(magic)));
        let (evaluation, _) = evaluate(
            ExprEvaluator::new(rules, facts, &mut path.steer(dice)),
            query.script.steps(rules),
        );
        let lesson = learner
            .zip(evaluation.as_ref().ok())
            .and_then(|(learner, evaluation)| learner.lesson(rules, Some(&weighing), evaluation));
        Some(Self { evaluation, magic: Some(magic), lesson })
    }
}
