//! Reactions, in the order in which the game runs them. It mirrors `game::scripts::reactions` and `game::hero::damage`.

use super::{Aftermath, Flow, Interruption, RuleSubject, Stop};
use crate::rules::{
    defs::{Influence, ItemRole, Reaction, RuleEvent},
    eval::{Bounds, UnrolledAmount},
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

impl RuleSubject {
    /// The same, for a reaction of the item `own`, or of something else.
    fn reacting(mut self, own: Option<usize>) -> Self {
        self.items_by_role[ItemRole::Own as usize] = own;
        Self { is_a_reaction: true, ..self }
    }
}

impl Aftermath<'_, '_> {
    /// The reactions to `event`, each with the index in `items` of the item that reacts.
    fn reactions_to(&self, event: RuleEvent) -> Vec<(ScriptId, Option<usize>)> {
        if !self.rules.usage().reacts_to(event) {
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
            self.reactions.push_back(PendingReaction {
                script,
                about: about.reacting(own),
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

    /// Whether the item that reacts, if it is one, still exists.
    fn can_still_react(&self, about: RuleSubject) -> bool {
        about.items_by_role[ItemRole::Own as usize].is_none_or(|at| self.items[at].item.count > 0)
    }

    /// Runs the reactions to damage that is about to land, and returns what they leave of it.
    pub(super) fn meet_damage(&mut self, amount: Bounds, about: RuleSubject) -> Flow<Bounds> {
        if amount.most == 0
            || self.incoming.is_some()
            || !self.rules.usage().reacts_to(RuleEvent::IncomingDamage)
        {
            return Ok(amount);
        }
        for script in self.doubtful_reactions.clone() {
            if script.event(self.rules) == Some(RuleEvent::IncomingDamage) {
                self.allow_for_rule(script, false)?;
            }
        }
        self.incoming = Some(amount);
        for (script, own) in self.reactions_to(RuleEvent::IncomingDamage) {
            let Some(left) = self.incoming.filter(|left| left.most > 0) else { break };
            let about = RuleSubject { value: Some(left.least), ..about.reacting(own) };
            if self.can_still_react(about) {
                // A rule is followed only once all the dice behind the hero's body are rolled, and so `left` is exact.
                self.run(script, about)?;
                self.derive_intrinsics()?;
            }
        }
        let left = self.incoming.take().unwrap_or(amount);
        Ok(if self.may_be_softened { left.or(0.into()) } else { left })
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
            if self.can_still_react(about) && self.will_follow([script])? {
                self.require_exact(amount.into_iter().map(|it| it.source).collect())?;
                self.chain = chain;
                self.run(script, about)?;
                self.derive_intrinsics()?;
            }
        }
    }
}
