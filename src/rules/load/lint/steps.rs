//! Rules that nothing runs, and steps and rows that can do nothing where they stand.

use bevy::platform::collections::HashSet;

use super::{
    Linter,
    reach::{Reach, given_to},
};
use crate::rules::{
    defs::{
        FormulaInput, Placeholder, Row, RuleDef, RuleEvent, Step, TemplatePiece, Tone, Var, Visit,
        Walk,
    },
    id::Id,
    script_id::ScriptId,
};

/// The most steps that are followed into other rules, for all scripts together.
const MAX_FOLLOWED: usize = 200_000;

impl Linter<'_> {
    pub(super) fn steps(&mut self, reach: &Reach) {
        let (rules, mut allowance) = (self.rules, MAX_FOLLOWED);
        let steps = reach.keys().flat_map(|it| Walk::steps(it.steps(rules)));
        let steps: Vec<_> = steps.collect();
        let visitor = |step: &&Step| {
            if let Step::Summon { monster, visiting: true, .. } = step {
                Some(*monster)
            } else {
                None
            }
        };
        let visitors: HashSet<_> = steps.iter().filter_map(visitor).collect();
        // A rule that is also run in the usual way may set variables for those callers.
        let run_inline: HashSet<_> = steps
            .iter()
            .filter_map(|it| if let Step::Run(id) = it { Some(*id) } else { None })
            .collect();
        for script in ScriptId::all(rules) {
            let Some(&subjects) = reach.get(&script) else {
                if let ScriptId::Rule(id) = script {
                    let help = format!(
                        "run it with `Run(\"{id}\")`; to change a rule of the game's own, write `Patch(...)`"
                    );
                    self.warn(id, id.as_str(), format!("nothing runs the rule `{id}`"), help);
                }
                continue;
            };
            self.ends_early(script, script.steps(rules));
            self.sets_damage_in_vain(script);
            for step in Walk::steps(script.steps(rules)) {
                self.lacks_a_subject(script, step, subjects);
                self.idle_parts(script, step);
                if let (Step::Dismiss(_), ScriptId::Monster(id, _)) = (step, script)
                    && !visitors.contains(&id)
                {
                    let message = format!(
                        "`Dismiss` sends only visitors away, and nothing summons `{id}` as one"
                    );
                    self.warn(id, "Dismiss", message, "write `FoeLeaves`");
                }
                let later = step
                    .runs_on_items()
                    .into_iter()
                    .chain(step.report().and_then(|it| it.otherwise));
                later
                    .filter(|it| !run_inline.contains(it))
                    .for_each(|rule| self.refuses_too_late(rule, &mut allowance));
                if step.runs_on_items().is_some_and(|it| !run_inline.contains(&it)) {
                    self.lost_variables(step, &mut allowance);
                }
            }
            if let Some(given) = given_to(rules, script) {
                self.borrowed_rules(script, given, &mut allowance);
            }
        }
    }

    /// A `$` variable that a rule run on other items sets for its caller, who never sees it.
    fn lost_variables(&mut self, step: &Step, allowance: &mut usize) {
        let Some(rule) = step.runs_on_items() else { return };
        let (mut set, mut read) = (Vec::new(), Vec::new());
        for visit in ScriptId::Rule(rule).visits(self.rules) {
            let Some(left) = allowance.checked_sub(1) else { return };
            *allowance = left;
            let Visit::Step(step) = visit else { continue };
            set.extend(step.assigns().filter(|var| matches!(var, Var::Local(_))));
            read.extend(step.text_pieces().filter_map(TemplatePiece::variable));
            for expr in step.exprs() {
                let formulas = expr.formulas().into_iter().map(|id| &self.rules.formulas[id].value);
                read.extend(formulas.chain([expr]).flat_map(|it| it.variables()));
            }
        }
        if let Some(lost) = set.into_iter().find(|var| !read.contains(var)) {
            let name: &str = step.into();
            let message = format!(
                "`{lost}` is lost: `{name}` runs the rule `{rule}` later, with variables of its own"
            );
            let help =
                "do all the work in that rule; or `Ask` for the item, and go on in the same rule";
            self.warn(rule, &lost.to_string(), message, help);
        }
    }

    /// A reaction to incoming damage that sets `$value`, as if that were the damage itself.
    fn sets_damage_in_vain(&mut self, script: ScriptId) {
        let (rules, value) = (self.rules, Var::Local(FormulaInput::Value.id()));
        let steps = || Walk::steps(script.steps(rules));
        let may_soften =
            |step: &Step| matches!(step, Step::Soften(_)) || step.calls().next().is_some();
        if script.event(rules) == Some(RuleEvent::IncomingDamage)
            && steps().any(|step| step.assigns() == Some(value))
            && !steps().any(may_soften)
        {
            let help = "write `Soften(n)` to take n off it, or `Damage(n)` to add to it";
            self.warn_in(script.owner(), "$value", "setting `$value` changes no damage", help);
        }
    }

    /// A `Refuse` in a rule that the game runs once the action has gone ahead.
    fn refuses_too_late(&mut self, rule: Id<RuleDef>, allowance: &mut usize) {
        let steps = Walk::steps(&self.rules.rules[rule].then).take(*allowance);
        let mut steps = steps.inspect(|_| *allowance -= 1);
        if let Some(Step::Refuse(why)) = steps.find(|it| matches!(it, Step::Refuse(_))) {
            let message = format!(
                "this `Refuse` cancels only the rule `{rule}`, which runs once the action has gone ahead"
            );
            self.warn(
                rule,
                &String::from(why.clone()),
                message,
                "test for it first, with an `If`; or write `Say`",
            );
        }
    }

    fn ends_early(&mut self, script: ScriptId, steps: &[Step]) {
        let ends = |step: &Step| matches!(step, Step::Stop | Step::Refuse(_));
        if let Some(step) =
            steps.split_last().and_then(|(_, others)| others.iter().find(|it| ends(it)))
        {
            let name: &str = step.into();
            let near = step.texts().first().map_or(name.to_owned(), |&it| it.clone().into());
            self.warn_in(
                script.owner(),
                &near,
                format!("the steps after this `{name}` never run"),
                "put it in an `If`, or last",
            );
        }
    }

    fn idle_parts(&mut self, script: ScriptId, step: &Step) {
        let owner = script.owner();
        match step {
            Step::If { then, otherwise, .. } => {
                [then, otherwise].into_iter().for_each(|it| self.ends_early(script, it))
            }
            Step::Ask(ask) if ask.at_most.is_some() && ask.options().is_empty() => {
                self.warn_in(
                    owner,
                    &String::from(ask.text.clone()),
                    "`at_most` does nothing here",
                    "it is for `Options`",
                );
            }
            Step::Ask(ask) => ask.branches().for_each(|it| self.ends_early(script, it)),
            Step::First(rows) => {
                if let Some(row) = rows.iter().skip_while(|row| row.when.is_some()).nth(1) {
                    let message =
                        format!("the row `{}` is never taken: one before it has no `when`", row.id);
                    self.warn_in(
                        owner,
                        row.id.as_str(),
                        message,
                        "a `First` takes the first row that holds; add this one `before` that",
                    );
                }
                for row in rows.iter().filter(|row| row.weight.constant() != Some(1)) {
                    let message = format!("the `weight` of `{}` does nothing in a `First`", row.id);
                    self.warn_in(
                        owner,
                        row.id.as_str(),
                        message,
                        "a `Roll` picks by weight; here, write `when: \"chance(a, b)\"`",
                    );
                }
            }
            _ => {}
        }
        for row @ Row { id, label, tone, aside, .. } in step.rows() {
            self.ends_early(script, &row.then);
            // The rows of a reaction have no odds, so there a tone is only for the messages.
            let is_toned = *tone != Tone::Neutral && !matches!(script, ScriptId::Reaction(..));
            if label.is_none() && (is_toned || *aside) {
                let message = format!(
                    "the row `{id}` has no `label`, so its `tone` and `aside` are never shown in the odds"
                );
                self.warn_in(
                    owner,
                    id.as_str(),
                    message,
                    "give it a `label`, to make it an outcome",
                );
            }
        }
        let is_for_a_report = |it: &TemplatePiece| {
            matches!(it, TemplatePiece::Blank(Placeholder::Count | Placeholder::Thing))
        };
        for text in step.texts().into_iter().filter(|text| text.0.iter().any(is_for_a_report)) {
            let help = "they are known only in a step's `report`";
            self.warn_in(
                owner,
                &String::from(text.clone()),
                "`{count}` and `{thing}` would be printed as they stand",
                help,
            );
        }
    }
}
