//! Reactions, which the game runs once the rules under way have finished. It mirrors `game::scripts::reactions`.

use super::{Aftermath, Flow, Interruption, RuleSubject, Stop};
use crate::rules::{
    defs::{Influence, ItemRole, Reaction, RuleEvent},
    eval::UnrolledAmount,
    script_id::ScriptId,
};

/// A reaction that is sure to run.
pub(super) struct PendingReaction {
    script: ScriptId,
    about: RuleSubject,
    /// The amount that it reads as `$value`, if that is still unrolled.
    amount: Option<UnrolledAmount>,
    chain: u8,
}

impl Aftermath<'_, '_> {
    /// The reactions to `event`, each with the index in `items` of the item that reacts.
    fn reactions_to(&self, event: RuleEvent) -> Vec<(ScriptId, Option<usize>)> {
        if !self.rules.usage().reacts {
            return Vec::new();
        }
        let (facts, carried) = (self.facts_for(RuleSubject::default()), self.carried());
        let reactions = facts.hero.reactions_to(self.rules, event).into_iter();
        reactions.map(|(script, item)| (script, item.map(|nth| carried[nth]))).collect()
    }

    pub(super) fn note_event(
        &mut self,
        event: RuleEvent,
        about: RuleSubject,
        amount: Option<&UnrolledAmount>,
    ) {
        // With stale facts, whatever would react may have been lost by now.
        if self.facts_are_stale {
            return self.allow_for_reactions(event);
        }
        for (script, own) in self.reactions_to(event) {
            let mut about = RuleSubject { is_a_reaction: true, ..about };
            about.items_by_role[ItemRole::Own as usize] = own;
            self.reactions.push_back(PendingReaction {
                script,
                about,
                amount: amount.cloned(),
                chain: self.chain + 1,
            });
        }
    }

    /// Skips the reactions to an event that may or may not happen.
    pub(super) fn allow_for_reactions(&mut self, event: RuleEvent) {
        self.doubtful_reactions
            .extend(self.reactions_to(event).into_iter().map(|(script, _)| script));
    }

    /// Skips the reactions of something that the hero may or may not come to have.
    pub(super) fn allow_for_influence(&mut self, influence: Influence) {
        self.doubtful_reactions.extend(influence.reaction_scripts(self.rules));
    }

    pub(super) fn react(&mut self) -> Flow {
        loop {
            for script in std::mem::take(&mut self.doubtful_reactions) {
                self.allow_for_rule(script, false)?;
            }
            let Some(PendingReaction { script, about, amount, chain }) = self.reactions.pop_front()
            else {
                return Ok(());
            };
            if chain > Reaction::MAX_CHAIN {
                return Err(Stop::Interrupted(Interruption::Fault(script.loop_fault(self.rules))));
            }
            let own = about.items_by_role[ItemRole::Own as usize].map(|at| self.items[at]);
            if own.is_none_or(|it| it.item.count > 0) && self.will_follow([script])? {
                self.require_exact(amount.into_iter().map(|it| it.source).collect())?;
                self.chain = chain;
                self.run(script, about)?;
                self.derive_intrinsics()?;
            }
        }
    }
}
