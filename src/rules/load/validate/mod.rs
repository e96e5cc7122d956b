//! Checks that need the whole rule set.

mod cycles;
mod dungeon;
mod scenery;
mod scripts;
mod sounds;
mod texts;

use std::collections::BTreeSet;

use super::{deserializer::IdMention, entries::RawDefinitions, tree::RonNode, unread::LoadGaps};
use crate::rules::{
    defs::{
        Choice, CounterOwner, DemoDef, DemoStep, ExhibitDef, HallTableDef, Holder, IntrinsicDef,
        Trigger, Var, VerbDef,
    },
    fault::Fault,
    id::{Id, Kind},
    rule_set::Rules,
    situation::{Setting, Situation},
    text::BadInput,
};

pub(crate) fn validate(
    rules: &Rules,
    entries: &RawDefinitions,
    mentions: &[IdMention],
    unread: &LoadGaps,
) -> Vec<Fault> {
    let mut checker = Validator { rules, entries, unread, faults: Vec::new() };
    checker.cycles();
    checker.scripts(mentions);
    checker.descriptions();
    checker.items();
    checker.verbs_and_counters();
    rules.levels.values().for_each(|level| checker.level(level));
    checker.dungeon();
    checker.palette();
    rules.animations.values().for_each(|def| checker.animation(def));
    checker.tiles();
    checker.sounds();
    rules.labels.values().for_each(|def| checker.label(def));
    for exhibit in rules.exhibits.values() {
        checker.situation((ExhibitDef::KIND, exhibit.id.as_str()), &exhibit.situation);
        exhibit.wish.iter().for_each(|wish| checker.written_item(exhibit.id, wish));
    }
    for table in rules.tables.values() {
        checker.situation((HallTableDef::KIND, table.id.as_str()), &table.situation);
    }
    rules.demos.values().for_each(|demo| checker.demo(demo));
    let choices: BTreeSet<_> = rules.choices().collect();
    let unasked = mentions.iter().filter(|it| {
        it.kind == Choice::KIND
            && !choices.contains(&*it.id)
            && ["item", "rule", "feature", "monster", "intrinsic", "terrain"]
                .iter()
                .all(|it| !unread.lacks(it))
    });
    checker.faults.extend(
        unasked
            .take(Fault::MAX_REPORTED)
            .map(|it| Fault::unknown(it.kind, &it.id, &choices).at(&it.span)),
    );
    for attribute in rules.attributes.values().filter(|attribute| attribute.min > attribute.max) {
        checker.report(attribute.id, "min", "`min` is above `max`");
    }
    checker.faults
}

/// Runs the checks that need the whole rule set, and collects their faults.
struct Validator<'a> {
    rules: &'a Rules,
    entries: &'a RawDefinitions,
    unread: &'a LoadGaps,
    faults: Vec<Fault>,
}

impl Validator<'_> {
    /// Reports a fault at the string or field that reads `near`, within the definition `id`.
    fn report<T: Kind>(&mut self, id: Id<T>, near: &str, message: impl Into<String>) {
        self.report_in((T::KIND, id.as_str()), near, message);
    }

    fn report_in(&mut self, owner: (&str, &str), near: &str, message: impl Into<String>) {
        self.report_at(owner, |entry| entry.search(near), message);
    }

    /// Reports a fault at the part of a definition that `find` picks, or else at the whole.
    fn report_at(
        &mut self,
        owner: (&str, &str),
        find: impl FnOnce(&RonNode) -> Option<&RonNode>,
        message: impl Into<String>,
    ) {
        self.report_fault(owner, find, Fault::new(message));
    }

    fn report_fault(
        &mut self,
        (kind, id): (&str, &str),
        find: impl FnOnce(&RonNode) -> Option<&RonNode>,
        fault: Fault,
    ) {
        // A definition that was read only in part may seem to lack a value that the loader cut out.
        let is_damaged = || self.unread.definitions.iter().any(|it| it.0 == kind && it.1 == id);
        if self.faults.len() >= Fault::MAX_REPORTED || is_damaged() {
            return;
        }
        self.faults.push(match self.entries.get(kind, id) {
            Some(entry) => fault.at(&find(entry).unwrap_or(entry).span),
            None => fault,
        });
    }

    /// Whether every kind of definition that a situation (settings such as `luck=4`) can name was read in full.
    fn knows_all_names(&self) -> bool {
        let kinds = [
            "item",
            "feature",
            "monster",
            "role",
            "intrinsic",
            "branch",
            "floor",
            "attribute",
            "formula",
            "counter",
            "terrain",
            "rule",
        ];
        self.faults.len() < Fault::MAX_REPORTED && kinds.iter().all(|kind| !self.unread.lacks(kind))
    }

    fn situation(&mut self, owner: (&str, &str), settings: &[String]) {
        for setting in settings {
            if !self.knows_all_names() {
                return;
            }
            if let Err(error) = Situation::parse(self.rules, [setting]) {
                self.report_in(owner, setting, error.to_string());
            }
        }
    }

    /// Checks that `text`, such as "blessed crystal ball", describes an item.
    fn written_item<T: Kind>(&mut self, owner: Id<T>, text: &str) {
        if self.knows_all_names()
            && let Err(error) = self.rules.parse_item(text)
        {
            self.report(owner, text, error.to_string());
        }
    }

    fn demo(&mut self, demo: &DemoDef) {
        let id = demo.id.as_str();
        if !self.entries.defines(IntrinsicDef::KIND, id) && !self.unread.may_define(id) {
            self.report(
                demo.id,
                id,
                BadInput::unknown("intrinsic", id, self.rules.intrinsics.names()).to_string(),
            );
        }
        self.situation((DemoDef::KIND, id), &demo.situation);
        for act in &demo.acts {
            if let DemoStep::Use(_, item) | DemoStep::Equip(item) = act {
                self.written_item(demo.id, item);
            }
        }
    }

    fn verbs_and_counters(&mut self) {
        for (nth, def) in self.rules.verbs.values().enumerate() {
            let (verb, id) = (def.verb(), def.id.as_str());
            let is_a_word = id.starts_with(|it: char| it.is_ascii_lowercase());
            let why = match Trigger::spelt(verb.spelling()) {
                _ if nth == VerbDef::MAX_VERBS => {
                    format!("there can be at most {} verbs", VerbDef::MAX_VERBS)
                }
                Trigger::Hook(_) => {
                    format!("`{}` is a hook, so no verb can have this id", verb.spelling())
                }
                spelt if spelt != verb.into() || !is_a_word => {
                    "a verb's id is lower-case words, joined by `_`".to_owned()
                }
                _ if def.key.is_whitespace() => {
                    "a verb's key is a letter, a digit or a sign".to_owned()
                }
                _ => continue,
            };
            self.report(def.id, id, why);
        }
        for def in self.rules.counters.values() {
            let mut names = Holder::all()
                .filter(|it| it.owner() == def.of)
                .map(|it| format!("{}.{}", it.name(), def.id));
            if def.of != CounterOwner::Hero && Setting::is_a_built_in_key(def.id.as_str()) {
                self.report(
                    def.id,
                    def.id.as_str(),
                    format!("`{}=` is a key of situations; give the counter another id", def.id),
                );
            } else if let Some(taken) =
                names.find(|it| !matches!(Var::from_name(it), Some(Var::Counter(..))))
            {
                self.report(
                    def.id,
                    def.id.as_str(),
                    format!("`{taken}` is built in; give the counter another id"),
                );
            }
        }
    }

    fn items(&mut self) {
        let mut names = BTreeSet::new();
        for item in self.rules.items.values() {
            if !names.insert(item.name.to_lowercase()) {
                self.report(item.id, "name", format!("two items are called `{}`", item.name));
            }
        }
    }
}
