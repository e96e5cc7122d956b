//! What version 0.1.0 defined, so that packs made with it go on loading.
//!
//! `first_release_ids.txt` lists what that version defined. Each line is a section, and some of its ids.

use crate::rules::rule_set::Rules;

/// Whether version 0.1.0 defined this id. If it did not, a pack may have chosen the same one in good faith.
pub(super) fn was_in_the_first_release(kind: &str, id: &str) -> bool {
    let lines = include_str!("first_release_ids.txt").lines();
    let mut listed =
        lines.filter_map(|line| line.strip_prefix(Rules::section_of(kind))?.strip_prefix(' '));
    listed.any(|ids| ids.split(' ').any(|it| it == id))
}
