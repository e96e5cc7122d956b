//! Checks that the formulas and counters which a text names in braces exist.

use super::Validator;
use crate::rules::{
    defs::{FormulaDef, Template, TemplatePiece},
    fault::Fault,
    id::{Id, Kind},
};

impl Validator<'_> {
    /// Checks the texts that belong to no step.
    pub(super) fn descriptions(&mut self) {
        let rules = self.rules;
        rules.items.values().for_each(|def| self.texts_of(def.id, &def.about));
        rules.monsters.values().for_each(|def| self.texts_of(def.id, &def.about));
        rules.features.values().for_each(|def| self.texts_of(def.id, &def.about));
        rules.roles.values().for_each(|def| self.texts_of(def.id, &def.about));
        rules.gauges.values().for_each(|def| self.texts_of(def.id, [&def.about]));
        rules.notes.values().for_each(|def| self.texts_of(def.id, [&def.text]));
    }

    fn texts_of<'t, T: Kind>(
        &mut self,
        owner: Id<T>,
        texts: impl IntoIterator<Item = &'t Template>,
    ) {
        let owner = (T::KIND, owner.as_str());
        for text in texts {
            self.formulas_in(owner, text);
            for var in text.0.iter().filter_map(TemplatePiece::variable) {
                if let Some(fault) = self.misnamed_counter(var) {
                    self.report_fault(
                        owner,
                        |entry| entry.search(&String::from(text.clone())),
                        fault,
                    );
                }
            }
        }
    }

    pub(super) fn formulas_in(&mut self, owner: (&str, &str), text: &Template) {
        for piece in &text.0 {
            if let TemplatePiece::Formula(id) = piece
                && !self.entries.defines(FormulaDef::KIND, id.as_str())
                && !self.unread.may_define(id.as_str())
            {
                let fault =
                    Fault::unknown(FormulaDef::KIND, id.as_str(), self.rules.formulas.names());
                self.report_fault(owner, |entry| entry.search(&String::from(text.clone())), fault);
            }
        }
    }
}
