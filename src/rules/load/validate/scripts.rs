//! Checks on rule scripts: cycles of rules or formulas, the rows of tables, and variables.

use std::collections::BTreeSet;

use bevy::platform::collections::HashSet;

use super::{Validator, cycles::in_a_cycle};
use crate::rules::{
    defs::{
        CounterDef, Flood, FormulaInput, Holder, LocalVariable, RuleDef, Step, TemplatePiece, Var,
        Walk,
    },
    fault::Fault,
    id::{Id, Kind},
    load::deserializer::IdMention,
    script_id::ScriptId,
    text::Named,
};

const MAX_FLOOD_REACH: usize = 32;

impl Validator<'_> {
    pub(super) fn cycles(&mut self) {
        let ids: Vec<_> = self.rules.rules.values().map(|rule| rule.id).collect();
        let calls = |id: &Id<RuleDef>| -> Vec<_> {
            let steps = self.rules.rules.get(*id).map_or(&[][..], |rule| &rule.then);
            Walk::steps(steps).flat_map(Step::calls).collect()
        };
        if let Some(id) = in_a_cycle(&ids, calls) {
            self.report(id, id.as_str(), format!("the rule `{id}` runs itself, in the end"));
        }
        let formulas = &self.rules.formulas;
        let ids: Vec<_> = formulas.values().map(|formula| formula.id).collect();
        let uses = |id: &_| formulas.get(*id).map(|def| def.value.formulas()).unwrap_or_default();
        if let Some(id) = in_a_cycle(&ids, uses) {
            self.report(id, "value", format!("the formula `{id}` depends on itself, in the end"));
        }
    }

    pub(super) fn scripts(&mut self, mentions: &[IdMention]) {
        let mut locals: BTreeSet<&str> = FormulaInput::names().collect();
        for script in ScriptId::all(self.rules) {
            for step in Walk::steps(script.steps(self.rules)) {
                if let Step::Set(Var::Local(local), _) = step {
                    locals.insert(local.as_str());
                }
                for var in step.bare_variables() {
                    if let Some(fault) = self.misnamed_counter(var) {
                        let text = step
                            .texts()
                            .into_iter()
                            .find(|it| it.0.contains(&TemplatePiece::Var(var)));
                        let near = text.map_or_else(|| var.to_string(), |it| it.clone().into());
                        self.report_fault(script.owner(), |entry| entry.search(&near), fault);
                    }
                }
                step.texts().into_iter().for_each(|text| self.formulas_in(script.owner(), text));
                self.table(script.owner(), step);
            }
        }
        for IdMention { id, span, .. } in mentions.iter().filter(|it| it.kind == Var::COUNTER_KIND)
        {
            let fault = Var::from_name(id).and_then(|var| self.misnamed_counter(var));
            self.faults.extend(fault.map(|it| it.at(span)));
        }
        let unset = |mention: &&IdMention| {
            mention.kind == LocalVariable::KIND && !locals.contains(&*mention.id)
        };
        let all_were_read = ["rule", "item", "feature", "monster", "intrinsic"]
            .iter()
            .all(|kind| !self.unread.lacks(kind));
        for IdMention { id, span, .. } in
            mentions.iter().filter(|it| all_were_read && unset(it)).take(Fault::MAX_REPORTED)
        {
            self.faults.push(Fault::unknown("`$` variable", id, &locals).at(span));
        }
    }

    /// The fault, if `var` names a counter that there is not, or not on that kind of thing.
    pub(super) fn misnamed_counter(&self, var: Var) -> Option<Fault> {
        let (Var::Counter(holder, id), counters) = (var, &self.rules.counters) else { return None };
        let names = |def: &CounterDef| {
            let holders = Holder::all().filter(|it| it.owner() == def.of);
            Vec::from_iter(holders.map(|it| Var::Counter(it, def.id).to_string()))
        };
        match counters.get(id) {
            _ if self.faults.len() >= Fault::MAX_REPORTED => None,
            Some(def) if def.of == holder.owner() => None,
            Some(def) => Some(
                Fault::new(format!(
                    "the counter `{id}` is `of: {:?}`, so there is no `{var}`",
                    def.of
                ))
                .help(format!(
                    "write `{}`, or give the counter `of: {:?}`",
                    names(def)[0],
                    holder.owner()
                )),
            ),
            None if self.unread.may_define(id.as_str())
                || self.entries.defines(CounterDef::KIND, id.as_str()) =>
            {
                None
            }
            None => {
                let declare = format!("declare it in `counters`, with `of: {:?}`", holder.owner());
                let fault = Var::unknown(
                    &var.to_string(),
                    Var::names().chain(counters.values().flat_map(names)),
                );
                Some(self.entries.explain_removal(
                    CounterDef::KIND,
                    id.as_str(),
                    fault.or_more_help(&declare),
                ))
            }
        }
    }

    fn table(&mut self, owner: (&str, &str), step: &Step) {
        let rows = step.rows();
        if let Step::Flood(Flood { reach, .. }) = step
            && reach.iter().map(|&it| usize::from(it)).fold(reach.len(), usize::max)
                > MAX_FLOOD_REACH
        {
            self.report_in(
                owner,
                "reach",
                format!("a flood reaches at most {MAX_FLOOD_REACH} squares"),
            );
        }
        if matches!(step, Step::Roll(_)) && rows.iter().all(|row| row.weight.constant() == Some(0))
        {
            let entry = self.entries.get(owner.0, owner.1);
            let layer = |id: &&str| entry.and_then(|it| it.search(id)).map(|it| it.span.file.layer);
            let latest = rows.iter().rev().map(|row| row.id.as_str()).max_by_key(layer);
            self.report_in(owner, latest.unwrap_or(owner.1), "this table's weights sum to zero");
        }
        let mut seen = HashSet::new();
        for row in rows {
            let id = row.id.as_str();
            if !seen.insert(row.id) {
                self.report_in(owner, id, format!("this table has two rows called `{id}`"));
            }
            if row.weight.constant().is_some_and(|weight| weight < 0) {
                self.report_in(owner, id, format!("the weight of `{id}` is below zero"));
            }
            self.situation(owner, &row.example);
        }
    }
}
