//! Keeps files' names and text from being taken by a terminal as commands.

use std::path::Path;

/// Control codes, and the marks that turn the direction of the text after them.
fn is_a_command(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escaped(text: &str, is_kept: impl Fn(char) -> bool) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_a_command(letter) && !is_kept(letter) {
            // JSON's own escape, so that JSON stays valid.
            safe += &format!("\\u{:04x}", u32::from(letter));
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// With each control code but the line feed and the tab written out, as in `\u001b`.
pub(crate) fn printable(text: &str) -> String {
    escaped(text, |letter| matches!(letter, '\n' | '\t'))
}

/// A path as messages give it: on one line, whatever is in it.
pub(crate) fn shown(path: &Path) -> String {
    escaped(&path.to_string_lossy(), |_| false)
}
