//! Follow-up rules, which the game runs because of an effect: a ray's rule, an intrinsic's `Gain` hook, and so on.
//!
//! A rule that is sure to run, and could matter, is weighed as part of the action. A rule that may or may
//! not run leaves in doubt whatever it could change.

use std::sync::Arc;

use strum::VariantArray;

use super::{
    Aftermath, Flow, Interruption, NEEDS_THE_MAP, RuleSubject, Stop, TOO_MANY_DICE, doubt,
};
use crate::rules::{
    defs::{
        Expr, FormulaInput, Holder, Hook, Influence, IntrinsicDef, ItemField, ItemRole, Report,
        RuleDef, RuleEvent, Step, Var, Visit,
    },
    eval::{Chooser, ExprEvaluator, Facts, MAX_NESTING, UnrolledAmount, evaluate},
    id::Id,
    odds::rule_impact::RuleImpact,
    script_id::ScriptId,
};

const NEEDS_EARLIER_STEPS: &str =
    "whether the hero survives depends on what an earlier step does to the room or to the hero";

impl Aftermath<'_, '_> {
    /// Skips a rule, and marks whatever it could change as unknown. If it could kill, the branch ends in doubt.
    fn skip_rule(&mut self, impact: RuleImpact, why: &'static str) -> Flow {
        if impact.kills {
            return doubt(why);
        }
        if impact.changes_body {
            self.body.forget();
        }
        self.things_are_stale |= impact.changes_things;
        self.facts_are_stale |= impact.changes_facts;
        self.may_be_softened |= impact.softens;
        Ok(())
    }

    /// Skips a rule that may or may not run, depending on the map. See `skip_rule`.
    pub(super) fn allow_for_rule(&mut self, script: ScriptId, item_is_lying: bool) -> Flow {
        let impact = self.impacts.of(script, item_is_lying);
        self.skip_rule(impact, NEEDS_THE_MAP)
    }

    /// Skips rules that may run on items which the hero does not hold, as a monster or an item comes or goes.
    pub(super) fn allow_for_loose_items(
        &mut self,
        scripts: impl IntoIterator<Item = ScriptId>,
    ) -> Flow {
        self.facts_are_stale = true;
        scripts.into_iter().try_for_each(|script| self.allow_for_rule(script, true))
    }

    pub(super) fn allow_for_otherwise(&mut self, report: &Report) -> Flow {
        report.otherwise.map_or(Ok(()), |rule| self.allow_for_rule(ScriptId::Rule(rule), false))
    }

    /// Skips the `Gain` hooks of intrinsics that the hero may or may not gain. See `skip_rule`.
    pub(super) fn allow_for_gains(
        &mut self,
        ids: impl IntoIterator<Item = Id<IntrinsicDef>>,
    ) -> Flow {
        self.facts_are_stale = true;
        ids.into_iter().try_for_each(|id| {
            self.allow_for_influence(Influence::Intrinsic(id));
            self.allow_for_reactions(RuleEvent::Gained(id));
            let impact = self.impacts.of(ScriptId::Intrinsic(id, Hook::Gain.into()), false);
            self.skip_rule(impact, NEEDS_EARLIER_STEPS)
        })
    }

    /// Whether to simulate `scripts`, which the game is sure to run. If not, `skip_rule` has dealt with them.
    pub(super) fn will_follow(
        &mut self,
        scripts: impl IntoIterator<Item = ScriptId>,
    ) -> Flow<bool> {
        let mut impact = RuleImpact::default();
        scripts.into_iter().for_each(|script| impact |= self.impacts.of(script, false));
        let matters = impact.changes_body
            || impact.softens
            || impact.changes_things && self.options.tracks_items_and_feature;
        if !matters || self.facts_are_stale {
            return self.skip_rule(impact, NEEDS_EARLIER_STEPS).map(|()| false);
        }
        if !self.options.may_fork || self.depth > MAX_NESTING || self.explorer.is_spent() {
            return self.skip_rule(impact, TOO_MANY_DICE).map(|()| false);
        }
        self.require_exact([&self.unrolled_in_body[..], &self.unrolled_in_facts].concat())?;
        Ok(true)
    }

    /// The facts that the game would gather for a rule run at this point.
    pub(super) fn facts_for(&self, about: RuleSubject) -> Facts {
        let mut facts = self.facts_of_things(about);
        self.body.describe(self.rules, facts.hero_mut());
        facts
    }

    /// The same, but for the hero's body, so that it holds even once they are dead.
    pub(super) fn facts_of_things(&self, about: RuleSubject) -> Facts {
        let mut facts = match about.is_the_action {
            true => self.facts.clone(),
            false => Facts::of_hero(self.facts.hero.clone()),
        };
        for &role in ItemRole::VARIANTS {
            let held = about.items_by_role[role as usize].map(|at| self.items[at]);
            facts = facts.holding(role, held.filter(|it| it.item.count > 0));
        }
        facts.replies.clear();
        if about.is_a_reaction {
            facts.locals.retain(|(name, _)| *name != FormulaInput::Value.id());
        }
        about.value.into_iter().for_each(|value| facts.set_local(FormulaInput::Value.id(), value));
        facts.hero_mut().carried =
            self.items.iter().filter(|it| it.carried && it.item.count > 0).copied().collect();
        facts
    }

    pub(super) fn run(&mut self, script: ScriptId, about: RuleSubject) -> Flow {
        if !self.will_follow([script])? {
            return Ok(());
        }
        let facts = self.facts_for(about);
        let (evaluation, work) =
            evaluate(ExprEvaluator::new(self.rules, facts, self.explorer), script);
        self.explorer.work += work;
        let evaluation = evaluation.map_err(|halt| Stop::Interrupted(halt.into()))?;
        self.depth += 1;
        self.apply_all(&evaluation, about, &mut 0)?;
        self.depth -= 1;
        Ok(())
    }

    /// Runs a rule that reads an amount as `$value`.
    pub(super) fn run_with_value(
        &mut self,
        rule: Id<RuleDef>,
        about: RuleSubject,
        value: i64,
        unrolled: Option<&UnrolledAmount>,
    ) -> Flow {
        if !self.will_follow([ScriptId::Rule(rule)])? {
            return Ok(());
        }
        self.require_exact(unrolled.iter().map(|it| it.source.clone()).collect())?;
        self.run(ScriptId::Rule(rule), RuleSubject { value: Some(value), ..about })
    }

    pub(super) fn carried(&self) -> Vec<usize> {
        (0..self.items.len())
            .filter(|&at| self.items[at].carried && self.items[at].item.count > 0)
            .collect()
    }

    fn run_on_item(&mut self, rule: Id<RuleDef>, place: usize) -> Flow {
        match self.items[place].item.count {
            0 => Ok(()),
            _ => self.run(
                ScriptId::Rule(rule),
                RuleSubject { items_by_role: [Some(place), None, None], ..RuleSubject::default() },
            ),
        }
    }

    fn could_wear_a_charm_down(&self, rule: Id<RuleDef>) -> bool {
        let wears_down = |var| {
            matches!(
                var,
                Var::Item(_, ItemField::Count | ItemField::Charges)
                    | Var::Counter(Holder::Item(_), _)
            )
        };
        self.options.tracks_items_and_feature
        && self.items.iter().any(|held| self.rules.items[held.item.kind].is_influential())
        && ScriptId::Rule(rule).visits(self.rules).any(|it| matches!(it, Visit::Step(step) if step.assigns().is_some_and(wears_down) || matches!(step, Step::Transform(_) | Step::Toss)))
    }

    pub(super) fn run_on_each_carried(&mut self, rule: Id<RuleDef>) -> Flow {
        // Following a rule through a full pack doubles the branches at each item. If it cannot
        // hurt, and the action has no item of its own to change, that would tell nothing.
        let impact = self.impacts.of(ScriptId::Rule(rule), false);
        let has_an_item =
            ItemRole::VARIANTS.iter().any(|&role| self.facts.named_item(role).is_some())
                || self.could_wear_a_charm_down(rule);
        if !impact.changes_body && !impact.softens && !has_an_item {
            return self
                .skip_rule(RuleImpact { changes_things: false, ..impact }, NEEDS_EARLIER_STEPS);
        }
        if !self.will_follow([ScriptId::Rule(rule)])? {
            return Ok(());
        }
        self.carried().into_iter().try_for_each(|place| self.run_on_item(rule, place))
    }

    pub(super) fn run_on_one_carried(
        &mut self,
        when: &Expr,
        rule: Id<RuleDef>,
        otherwise: Option<Id<RuleDef>>,
        about: RuleSubject,
    ) -> Flow {
        if !self.will_follow([rule].into_iter().chain(otherwise).map(ScriptId::Rule))? {
            return Ok(());
        }
        let mut fitting = Vec::new();
        for place in self.carried() {
            let facts = Facts::default().holding(ItemRole::Item, Some(self.items[place]));
            let fits = ExprEvaluator::new(self.rules, facts, self.explorer).value(when);
            let fits = fits.map_err(|fault| Stop::Interrupted(Interruption::Fault(fault)))?;
            fitting.extend((fits != 0).then_some(place));
        }
        if fitting.is_empty() {
            return otherwise.map_or(Ok(()), |rule| self.run(ScriptId::Rule(rule), about));
        }
        let nth = self.explorer.deciding_dice(1, fitting.len() as u64) as usize - 1;
        self.run_on_item(rule, fitting[nth])
    }

    /// Gives the hero the intrinsics that have new sources, and runs the `Gain` steps of those that are new.
    pub(super) fn derive_intrinsics(&mut self) -> Flow {
        while !self.gains.is_empty() {
            let (mut new, may_have_lost_some) = (Vec::new(), self.facts_are_stale);
            for (id, is_permanent) in std::mem::take(&mut self.gains) {
                let hero = self.facts.hero_mut();
                new.extend(
                    (may_have_lost_some || !hero.intrinsics.contains(id.index())).then_some(id),
                );
                Arc::make_mut(&mut hero.intrinsics).grow_and_insert(id.index());
                if is_permanent {
                    Arc::make_mut(&mut hero.innate).grow_and_insert(id.index());
                }
            }
            new.sort();
            // An ability changes what the hero sees and can do, which the odds do not simulate.
            self.facts_are_stale |=
                new.iter().any(|&id| !self.rules.intrinsics[id].abilities.is_empty());
            new.iter().for_each(|&id| {
                self.note_event(RuleEvent::Gained(id), RuleSubject::default(), None)
            });
            for id in new {
                self.run(ScriptId::Intrinsic(id, Hook::Gain.into()), RuleSubject::default())?;
            }
        }
        Ok(())
    }
}
