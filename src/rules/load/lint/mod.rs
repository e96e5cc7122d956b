//! Warnings of what valid rules say and the game will not do. Whatever a pack says either happens, or is reported here.

mod fields;
mod hooks;
mod influences;
mod reach;
mod steps;
mod subjects;
mod winnable;

use super::{deserializer::IdMention, entries::RawDefinitions};
use crate::rules::{
    fault::Fault,
    id::{Id, Kind},
    rule_set::Rules,
};

/// Call this only on rules that have no faults.
pub(super) fn lint(rules: &Rules, entries: &RawDefinitions, mentions: &[IdMention]) -> Vec<Fault> {
    let mut linter = Linter { rules, entries, warnings: Vec::new() };
    linter.hooks();
    let reach = linter.reach();
    linter.steps(&reach);
    linter.influences();
    linter.labels_in_reactions();
    linter.fields(mentions);
    linter.template_patches();
    linter.winnable(&reach);
    linter.warnings
}

/// Looks for what does nothing, and collects the warnings.
struct Linter<'a> {
    rules: &'a Rules,
    entries: &'a RawDefinitions,
    warnings: Vec<Fault>,
}

impl Linter<'_> {
    fn is_full(&self) -> bool {
        self.warnings.len() >= Fault::MAX_REPORTED
    }

    fn warn<T: Kind>(
        &mut self,
        id: Id<T>,
        near: &str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.warn_in((T::KIND, id.as_str()), near, message, help);
    }

    /// Warns at the text or word that reads `near` in a definition, unless that is the base's and there are packs.
    /// A pack is free to leave parts of the base unused.
    fn warn_in(
        &mut self,
        owner: (&str, &str),
        near: &str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.warn_if(
            |layer, layers| layer > 0 || layers == 1,
            owner,
            near,
            Fault::warning(message).help(help.into()),
        );
    }

    fn warn_if(
        &mut self,
        is_news: fn(usize, usize) -> bool,
        (kind, id): (&str, &str),
        near: &str,
        warning: Fault,
    ) {
        let Some(lineage) =
            (!self.is_full()).then(|| self.entries.lineage(kind, id).ok()).flatten()
        else {
            return;
        };
        let span = &lineage.iter().find_map(|entry| entry.search(near)).unwrap_or(lineage[0]).span;
        // What a template says is met again in everything that is like it.
        let is_a_repeat = self.warnings.iter().any(|it| it.span() == Some(span));
        if is_news(span.file.layer, self.rules.origins.len()) && !is_a_repeat {
            self.warnings.push(warning.at(span));
        }
    }
}
