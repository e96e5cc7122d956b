//! Reads key events so that they mean the same on any layout, with dead keys, and with Caps Lock on.

use std::time::Duration;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

/// A system can swallow a modifier's release, as macOS does after a screenshot. One held for longer is taken as let go.
const LONGEST_CHORD: Duration = Duration::from_secs(3);
/// The keys of a US keyboard that are not letters, with what each types without and with Shift.
const US_SYMBOLS: [(KeyCode, [char; 2]); 21] = {
    use KeyCode::*;
    [
        (Backquote, ['`', '~']),
        (Digit1, ['1', '!']),
        (Digit2, ['2', '@']),
        (Digit3, ['3', '#']),
        (Digit4, ['4', '$']),
        (Digit5, ['5', '%']),
        (Digit6, ['6', '^']),
        (Digit7, ['7', '&']),
        (Digit8, ['8', '*']),
        (Digit9, ['9', '(']),
        (Digit0, ['0', ')']),
        (Minus, ['-', '_']),
        (Equal, ['=', '+']),
        (BracketLeft, ['[', '{']),
        (BracketRight, [']', '}']),
        (Backslash, ['\\', '|']),
        (Semicolon, [';', ':']),
        (Quote, ['\'', '"']),
        (Comma, [',', '<']),
        (Period, ['.', '>']),
        (Slash, ['/', '?']),
    ]
};
/// Where Greek and Hebrew layouts have ASCII punctuation in place of a letter.
const STRAY_PUNCTUATION: [(KeyCode, char); 4] =
    [(KeyCode::KeyQ, ';'), (KeyCode::KeyQ, ':'), (KeyCode::KeyQ, '/'), (KeyCode::KeyW, '\'')];

/// One press of a key.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct KeyPress {
    pub code: KeyCode,
    /// The key as the layout has it, or the character that a dead key has made of it.
    pub key: Key,
    /// The ASCII character that it stands for, if any. A letter's case goes by Shift, and never by Caps Lock.
    pub ascii: Option<char>,
}

/// The modifiers, as of the last event. `ButtonInput` knows only how they stood at the end of a frame.
#[derive(Default)]
pub(crate) struct Modifiers {
    /// Each one that is down, and since when.
    held: Vec<(KeyCode, Key, Duration)>,
    /// Whether Shift was the last key let go. With sticky keys, it then applies to the next.
    is_shift_latched: bool,
}

impl Modifiers {
    /// Takes in an event. Returns its press, unless it is a modifier, a release or a shortcut of the system's.
    pub(crate) fn read(&mut self, input: &KeyboardInput, now: Duration) -> Option<KeyPress> {
        let (code, is_down) = (input.key_code, input.state.is_pressed());
        let was_latched = std::mem::take(&mut self.is_shift_latched);
        self.held.retain(|(held, ..)| *held != code);
        match &input.logical_key {
            key @ (Key::Shift | Key::Control | Key::Alt | Key::AltGraph | Key::Super) => {
                self.held.extend(is_down.then(|| (code, key.clone(), now)));
                self.is_shift_latched = !is_down && *key == Key::Shift;
                return None;
            }
            Key::CapsLock | Key::NumLock | Key::Dead(_) => return None,
            _ if !is_down || self.make_a_chord(now) => return None,
            _ => {}
        }
        let composed = input
            .text
            .clone()
            .filter(|text| text.chars().all(|it| !it.is_control() && !it.is_whitespace()));
        let key = composed.map_or(input.logical_key.clone(), Key::Character);
        let Key::Character(text) = &key else { return Some(KeyPress { code, key, ascii: None }) };
        let typed = text.chars().next_back()?;
        let has_a_place = !matches!(code, KeyCode::Unidentified(_));
        let is_shifted = self.held.iter().any(|(_, key, _)| *key == Key::Shift)
            || typed.is_uppercase() && (was_latched || !has_a_place);
        Some(KeyPress { code, ascii: ascii_for(code, typed, is_shifted), key })
    }

    fn make_a_chord(&self, now: Duration) -> bool {
        // Windows reports AltGr, which types characters, as Ctrl with right Alt. On a Mac, Option types them too.
        let is_typing = self
            .held
            .iter()
            .any(|(code, key, _)| *code == KeyCode::AltRight || *key == Key::AltGraph);
        let is_a_command = |key: &Key| {
            matches!(key, Key::Control | Key::Super)
                || *key == Key::Alt && !cfg!(target_os = "macos")
        };
        !is_typing
            && self
                .held
                .iter()
                .any(|(_, key, since)| is_a_command(key) && now - *since < LONGEST_CHORD)
    }

    /// The modifiers other than Shift that have been down for too long to be believed.
    pub(super) fn stuck(&self, now: Duration) -> impl Iterator<Item = Key> {
        let long_held = self
            .held
            .iter()
            .filter(move |(_, key, since)| *key != Key::Shift && now - *since >= LONGEST_CHORD);
        long_held.map(|(_, key, _)| key.clone())
    }
}

/// What was typed, if that is ASCII. Otherwise, what the same keys would have typed on a US keyboard.
fn ascii_for(code: KeyCode, typed: char, is_shifted: bool) -> Option<char> {
    /// Latin letters end here. On a layout with accented ones, the punctuation is where its keys say.
    const LAST_LATIN: char = '\u{24f}';
    let cased = |letter: char| {
        if is_shifted { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
    };
    if typed.is_ascii() && !STRAY_PUNCTUATION.contains(&(code, typed)) {
        return Some(cased(typed));
    }
    let letter = format!("{code:?}").strip_prefix("Key").and_then(|name| name.chars().next());
    let symbol = US_SYMBOLS
        .iter()
        .find(|(key, _)| *key == code)
        .map(|(_, both)| both[usize::from(is_shifted)]);
    letter.map(cased).or(symbol.filter(|symbol| typed > LAST_LATIN || symbol.is_ascii_digit()))
}
