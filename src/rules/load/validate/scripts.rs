//! Checks on rule scripts: cycles of rules or formulas, the rows of tables, and variables.

use std::collections::BTreeSet;

use super::{Validator, cycles::in_a_cycle};
use crate::rules::{
    defs::{CounterDef, Flood, FormulaInput, LocalVariable, RuleDef, Step, Var, Walk},
    fault::Fault,
    id::{Id, Kind},
    load::deserializer::IdMention,
    script_id::ScriptId,
    text::{BadInput, Named},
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
                if let Step::Set(var @ Var::Counter(id), _) | Step::Add(var @ Var::Counter(id), _) =
                    step
                    && !self.entries.defines(CounterDef::KIND, id.as_str())
                    && !self.unread.may_define(id.as_str())
                {
                    let error =
                        BadInput::unknown("counter", id.as_str(), self.rules.counters.names());
                    self.report_in(script.owner(), &var.to_string(), error.to_string());
                }
                self.table(script.owner(), step);
            }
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
        for (index, row) in rows.iter().enumerate() {
            let id = row.id.as_str();
            if rows[..index].iter().any(|earlier| earlier.id == row.id) {
                self.report_in(owner, id, format!("this table has two rows called `{id}`"));
            }
            if row.weight.constant().is_some_and(|weight| weight < 0) {
                self.report_in(owner, id, format!("the weight of `{id}` is below zero"));
            }
            self.situation(owner, &row.example);
        }
    }
}
