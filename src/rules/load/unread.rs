//! Tracks rules that failed to load, so that later checks do not report their absence as a second fault.

use crate::rules::rule_set::Rules;

/// The files and definitions that failed to load. Checks that their absence would mislead are skipped.
#[derive(Default)]
pub(super) struct LoadGaps {
    /// The text of files that did not parse, and of sections and entries that were passed over.
    pub(super) texts: Vec<String>,
    /// Definitions that were read only in part, or not at all.
    pub(super) definitions: Vec<(&'static str, String)>,
    /// Whether a whole file or pack is absent, which could have held anything.
    pub(super) is_file_missing: bool,
}

impl LoadGaps {
    pub(super) fn may_define(&self, id: &str) -> bool {
        self.is_file_missing || self.texts.iter().any(|text| text.contains(&format!("\"{id}\"")))
    }

    /// Whether some definition of this kind may be missing or incomplete.
    pub(super) fn lacks(&self, kind: &str) -> bool {
        let section = format!("{}: [", Rules::section_of(kind));
        self.is_file_missing
            || self.definitions.iter().any(|(damaged, _)| *damaged == kind)
            || self.texts.iter().any(|text| text.contains(&section))
    }
}
