//! Bends, reactions and exhibits that name a row which no table has.

use bevy::platform::collections::{HashMap, HashSet};

use super::Linter;
use crate::rules::{
    defs::{Bending, Influence, RuleEvent, Step, Walk},
    script_id::ScriptId,
    text::suggest,
};

impl Linter<'_> {
    pub(super) fn influences(&mut self) {
        let rules = self.rules;
        let (mut is_rolled, mut labelled) = (HashMap::<_, bool>::new(), HashSet::new());
        for step in ScriptId::all(rules).flat_map(|it| Walk::steps(it.steps(rules))) {
            for row in step.rows() {
                *is_rolled.entry(row.id).or_default() |= matches!(step, Step::Roll(_));
                labelled.extend(row.label.as_ref().map(|_| row.id));
            }
        }
        for script in ScriptId::all(rules) {
            let ScriptId::Bend(influence, nth) = script else { continue };
            let bend = &influence.bends(rules)[nth];
            labelled.extend(
                bend.row
                    .filter(|_| matches!(bend.does, Bending::Instead(_)))
                    .map(|row| influence.in_place_of(row)),
            );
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
                    RuleEvent::Outcome(row) if !labelled.contains(&row) => {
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
            if let Some(row) = def.only.iter().find(|it| !labelled.contains(*it) && !self.is_full())
            {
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
