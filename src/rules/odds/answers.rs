//! The odds of a rule that asks questions, under each answer.

use std::collections::VecDeque;

use super::query::{OddsQuery, WeighedBranches};
use crate::rules::{defs::Outcome, eval::Reply, id::Id, rule_set::Rules};

/// The most sets of answers that are weighed in looking for an outcome.
const MAX_TRIED: usize = 64;

impl WeighedBranches<'_> {
    /// Whether any branch asks a question that `reply` answers.
    pub(crate) fn takes_reply(&self, reply: Option<Reply>) -> bool {
        self.branches.iter().any(|(_, it)| it.evaluation.asked.iter().any(|it| it.given == reply))
    }

    /// [`Self::open_replies`], each with the words in which it is offered.
    pub(crate) fn worded_replies(&self, rules: &Rules) -> Vec<(Reply, String)> {
        let worded = |reply| {
            Some((
                reply,
                self.open_questions().find(|it| it.allows(reply))?.words_for(rules, reply),
            ))
        };
        self.open_replies().into_iter().filter_map(worded).collect()
    }

    /// The answers to the next question for which the query has no reply.
    fn open_replies(&self) -> Vec<Reply> {
        let mut replies = Vec::new();
        let mut questions: Vec<_> = self.open_questions().collect();
        questions.dedup();
        for reply in questions.into_iter().take(MAX_TRIED).flat_map(|it| it.replies()) {
            replies.extend((!replies.contains(&reply)).then_some(reply));
        }
        replies
    }
}

impl OddsQuery {
    /// The same action, with one more answer given.
    pub(crate) fn replying(&self, reply: Option<Reply>) -> Self {
        let mut query = self.clone();
        query.facts.replies.extend(reply);
        query
    }

    /// The same action, with answers under which `outcome` can come up. `preferred` is tried first.
    pub(crate) fn answered_to_reach(
        &self,
        rules: &Rules,
        outcome: Id<Outcome>,
        preferred: Option<Reply>,
    ) -> Self {
        let mut untried = VecDeque::from([self.replying(preferred)]);
        untried.extend(preferred.map(|_| self.clone()));
        for _ in 0..if rules.usage().asks { MAX_TRIED } else { 0 } {
            let Some(query) = untried.pop_front() else { break };
            let Ok(weighing) = query.weighing(rules) else { break };
            if weighing.branches.iter().any(|(_, it)| {
                it.evaluation.outcomes().any(|id| id == outcome) || it.outcomes().contains(&outcome)
            }) {
                return query.clone();
            }
            let replies = weighing.open_replies();
            let declined = (!replies.is_empty()).then_some(Reply::Declined);
            untried.extend(
                replies.into_iter().chain(declined).map(|reply| query.replying(Some(reply))),
            );
        }
        self.replying(preferred)
    }
}
