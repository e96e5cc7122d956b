//! Escapes control codes in file names and file text, so that a terminal does not take them as commands.

use std::path::Path;

/// Whether `letter` is a control code, or a Unicode mark that changes the direction of the text after it.
fn is_terminal_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escaped(text: &str, is_kept: impl Fn(char) -> bool) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_terminal_control(letter) && !is_kept(letter) {
            // JSON's own escape, so that JSON stays valid.
            safe += &format!("\\u{:04x}", u32::from(letter));
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// `text` with every control code but line feed and tab escaped, as in `\u001b`.
pub(crate) fn printable(text: &str) -> String {
    escaped(text, |letter| matches!(letter, '\n' | '\t'))
}

/// A path for use in a message, with every control code escaped so that it stays on one line.
pub(crate) fn shown(path: &Path) -> String {
    escaped(&path.to_string_lossy(), |_| false)
}
