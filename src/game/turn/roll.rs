//! Rolls an action's rule, at random or steered to a forced outcome. It needs no world, so any thread can.

use super::learn_from_odds::{Learner, Lesson};
use crate::{
    game::{agenda::Progress, scripts::RollOptions},
    rules::{
        Rules,
        eval::{Dice, Evaluation, ExprEvaluator, Halt, evaluate},
        odds::{ForcedOutcome, OddsQuery},
    },
};

/// What came of rolling a rule, before any of it has happened.
pub(super) struct Roll {
    pub evaluation: Result<Evaluation, Halt>,
    /// Whether the fountain must be magic, to agree with a forced outcome.
    pub magic: Option<bool>,
    pub lesson: Option<Lesson>,
    pub progress: Progress,
}

impl Roll {
    /// `learner` is `None` if nobody is watching.
    pub(super) fn honest(
        rules: &Rules,
        query: &OddsQuery,
        dice: &mut Dice,
        learner: Option<Learner>,
        options: RollOptions,
        mut progress: Progress,
    ) -> Self {
        let options = RollOptions { narrates: learner.is_some(), ..options };
        let (evaluation, _) =
            options.roll(rules, (query.script, query.facts.clone()), &mut progress.tape, dice);
        let finished = evaluation.as_ref().ok().filter(|it| it.question.is_none());
        let lesson = learner.zip(finished).and_then(|(learner, evaluation)| {
            let weighing = learner.wants_odds().then(|| query.weighing(rules).ok()).flatten();
            learner.lesson(rules, weighing.as_ref(), evaluation)
        });
        Self { evaluation, magic: None, lesson, progress }
    }

    /// Steers the dice to `outcome`, unless that cannot come up.
    ///
    /// The path is chosen from what the player knows, and the fountain is made to agree, so forcing never reveals its magic.
    pub(super) fn forced(
        rules: &Rules,
        query: &OddsQuery,
        dice: &mut Dice,
        learner: Option<Learner>,
        options: RollOptions,
        outcome: ForcedOutcome,
    ) -> Option<Self> {
        let query = query.answered_to_reach(rules, outcome.outcome, outcome.reply);
        let weighing = match query.weighing(rules) {
            Ok(weighing) => weighing,
            Err(fault) => {
                return Some(Self {
                    evaluation: Err(Halt::Fault(fault)),
                    magic: None,
                    lesson: None,
                    progress: Progress::default(),
                });
            }
        };
        let (magic, path) = weighing.steer(outcome, dice)?;
        let facts = query.facts.clone().beside(query.facts.feature.map(|it| it.with_magic(magic)));
        let (evaluation, _) = evaluate(
            ExprEvaluator::new(rules, facts, &mut path.steer(dice)).tracing(options.traces),
            query.script,
        );
        let lesson = learner
            .zip(evaluation.as_ref().ok())
            .and_then(|(learner, evaluation)| learner.lesson(rules, Some(&weighing), evaluation));
        Some(Self { evaluation, magic: Some(magic), lesson, progress: Progress::default() })
    }
}
