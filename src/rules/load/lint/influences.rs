//! Bends, reactions and exhibits that name a row which no table has, and labels that no table shows.

use bevy::platform::collections::{HashMap, HashSet};

use super::Linter;
use crate::rules::{
    defs::{Bend, Bending, Influence, Outcome, Row, RuleEvent, Step, Walk},
    id::Id,
    rule_set::Rules,
    script_id::ScriptId,
    text::suggest,
};

/// What decides which outcomes can come up: the labelled rows, and the bends that take their place.
#[derive(Default)]
struct Outcomes<'a> {
    rows: HashMap<&'static str, Vec<&'a Row>>,
    /// By the id of their source.
    replacements: HashMap<&'static str, Vec<&'a Bend>>,
}

impl<'a> Outcomes<'a> {
    fn of(rules: &'a Rules) -> Self {
        let mut all = Self::default();
        let rows =
            ScriptId::all(rules).flat_map(|it| Walk::steps(it.steps(rules))).flat_map(Step::rows);
        for row in rows.filter(|row| row.label.is_some()) {
            all.rows.entry(row.id.as_str()).or_default().push(row);
        }
        for (source, _, bend) in Influence::all_bends(rules) {
            if matches!(bend.does, Bending::Instead(_)) {
                all.replacements.entry(source.id()).or_default().push(bend);
            }
        }
        all
    }

    fn has(&self, outcome: Id<Outcome>) -> bool {
        let id = outcome.as_str();
        let mut pairs = id.match_indices(Influence::BY).filter_map(|(at, by)| {
            self.rows.get(&id[..at]).zip(self.replacements.get(&id[at + by.len()..]))
        });
        self.rows.contains_key(id)
            || pairs
                .any(|(rows, bends)| rows.iter().any(|row| bends.iter().any(|it| it.picks(row))))
    }
}

impl Linter<'_> {
    /// A label in a reaction brings no odds. It is of use only if another reaction follows its row.
    pub(super) fn labels_in_reactions(&mut self) {
        let rules = self.rules;
        let reactions = || ScriptId::all(rules).filter_map(|it| Some((it, it.event(rules)?)));
        let outcome = |(_, event)| if let RuleEvent::Outcome(id) = event { Some(id) } else { None };
        let followed: HashSet<_> = reactions().filter_map(outcome).collect();
        for (script, _) in reactions() {
            let rows = Walk::steps(script.steps(rules)).flat_map(Step::rows);
            for row in rows.filter(|row| row.label.is_some() && !followed.contains(&row.id)) {
                let message = format!(
                    "the row `{}` is in a reaction, so its `label` brings it no odds and no scene",
                    row.id
                );
                let help =
                    "to have those, put the steps in a bend with `Also`; or take the label off";
                self.warn_in(script.owner(), row.id.as_str(), message, help);
            }
        }
    }

    pub(super) fn influences(&mut self) {
        let rules = self.rules;
        let (mut is_rolled, outcomes) = (HashMap::<_, bool>::new(), Outcomes::of(rules));
        for step in ScriptId::all(rules).flat_map(|it| Walk::steps(it.steps(rules))) {
            for row in step.rows() {
                *is_rolled.entry(row.id).or_default() |= matches!(step, Step::Roll(_));
            }
        }
        let mut known: Vec<_> = is_rolled.keys().map(|it| it.as_str()).collect();
        known.sort_unstable();
        let near = |row: &str| {
            suggest(row, known.iter().filter(|it| **it != row))
                .unwrap_or_else(|| "`scrywell odds` lists the ids".to_owned())
        };
        for script in ScriptId::all(rules) {
            let (row, message, help) = match script {
                _ if self.is_full() => return,
                ScriptId::Bend(Influence::Form(id), _)
                | ScriptId::Reaction(Influence::Form(id), _)
                    if !rules.monsters[id].form =>
                {
                    let help = "they hold while the hero has its form, and it has `form: false`; give them to its floor";
                    self.warn(
                        id,
                        id.as_str(),
                        format!("the `bends` and `reactions` of the monster `{id}` never hold"),
                        help,
                    );
                    continue;
                }
                ScriptId::Bend(influence, nth) => {
                    let bend = &influence.bends(rules)[nth];
                    let Some(row) = bend.row else {
                        if bend.every.is_none() {
                            let help = "give it a `row`, or a tone as in `every: Bad`";
                            self.warn_in(
                                script.owner(),
                                "does",
                                "this bend picks no row, so it does nothing",
                                help,
                            );
                        }
                        continue;
                    };
                    match is_rolled.get(&row) {
                        None => (row, "no table has a row", near(row.as_str())),
                        Some(false) if bend.needs_weights() => {
                            let help = "it is in a `First`, which has no weights; a `Strike` can have a `when` with `chance`";
                            (row, "no `Roll` has a row", help.to_owned())
                        }
                        Some(_) => continue,
                    }
                }
                ScriptId::Reaction(influence, nth) => match influence.reactions(rules)[nth].to {
                    RuleEvent::Outcome(row) if !outcomes.has(row) => {
                        (row, "no table has a labelled row", near(row.as_str()))
                    }
                    _ => continue,
                },
                _ => continue,
            };
            self.warn_in(
                script.owner(),
                row.as_str(),
                format!("{message} `{row}`, so this does nothing"),
                help,
            );
        }
        for def in rules.exhibits.values() {
            if let Some(row) = def.only.iter().find(|it| !outcomes.has(**it) && !self.is_full()) {
                self.warn(
                    def.id,
                    row.as_str(),
                    format!("no table has a labelled row `{row}`, so it gets no scene"),
                    near(row.as_str()),
                );
            }
        }
    }
}
