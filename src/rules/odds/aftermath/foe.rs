//! Whether the foe lives through being hurt, which decides whose steps run next.

use super::{Aftermath, Flow};
use crate::rules::{
    defs::{CounterValues, EngineRule, FoeField, Hook, RuleEvent},
    eval::{Bounds, FoeFacts, UnrolledAmount},
    script_id::ScriptId,
};

impl Aftermath<'_, '_> {
    pub(super) fn hurt(
        &mut self,
        mut foe: FoeFacts,
        amount: Bounds,
        unrolled: Option<&UnrolledAmount>,
    ) -> Flow {
        let source = unrolled.map(|it| it.source.clone());
        self.unrolled_in_foe.extend(source.clone());
        self.unrolled_in_facts.extend(source);
        self.unrolled_foe_harm += amount.most - amount.least;
        // The facts hold the most that it can have left.
        let left = foe.fields[FoeField::Hp as usize] - amount.least;
        if !self.facts_are_stale && left > self.unrolled_foe_harm {
            foe.fields[FoeField::Hp as usize] = left;
            foe.fields[FoeField::Wounded as usize] |= i64::from(amount.least > 0);
            self.facts.foe = Some(foe);
            return Ok(());
        }
        // If it dies its counters go with it, and the next try has a new one.
        if self.options.tracks_items_and_feature && !self.facts_are_stale && left > 0 {
            self.require_exact(self.unrolled_in_foe.clone())?;
        }
        let dying = ScriptId::Monster(foe.kind, Hook::Die.into());
        let is_dead = !self.facts_are_stale && left <= 0 && dying.steps(self.rules).is_empty();
        self.facts.foe.take_if(|_| is_dead);
        self.things_are_stale |= !is_dead && foe.counters != CounterValues::default();
        self.facts_are_stale = true;

        let reactions = self.facts.hero.reactions_to(self.rules, RuleEvent::Killed);
        let own = [dying, ScriptId::Rule(EngineRule::HeroKills.id())];
        let mut scripts = own.into_iter().chain(reactions.into_iter().map(|(script, _)| script));
        scripts.try_for_each(|script| self.allow_for_rule(script, false))
    }
}
