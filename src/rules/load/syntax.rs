//! Checks a file's syntax with the `ron` crate, and turns its errors into faults with advice.

use std::{borrow::Cow, sync::Arc};

use ron::{error::SpannedError, value::RawValue};

use super::{
    tree::{RonNode, RonValue},
    tree_builder::{is_an_odd_space, outline, outline_if_plain},
};
use crate::rules::fault::{Fault, SourceFile, Span};

const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];

impl RonNode {
    pub(crate) fn parse(file: &Arc<SourceFile>) -> Result<Self, Fault> {
        if let Some(root) = outline_if_plain(file) {
            return Ok(root);
        }
        // `ron` rejects some Unicode spaces, so it checks a copy with each swapped for one that it accepts.
        // The swap keeps byte offsets the same. Values come from the original text.
        let known_space = |odd: char| if odd.len_utf8() == 2 { '\u{85}' } else { '\u{200e}' };
        let checked: Cow<str> = match file.text.is_ascii() {
            true => file.text.as_str().into(),
            false => file
                .text
                .chars()
                .map(|it| if is_an_odd_space(it) { known_space(it) } else { it })
                .collect(),
        };
        match ron::from_str::<&RawValue>(&checked) {
            Ok(root) => outline(file, root.get_ron().as_ptr().addr() - checked.as_ptr().addr()),
            // A file that holds only comments counts as `()`.
            Err(_)
                if !checked.trim().is_empty()
                    && ron::from_str::<()>(&format!("{checked}()")).is_ok() =>
            {
                Ok(Self {
                    span: Span { file: file.clone(), range: 0..0 },
                    value: RonValue::Struct(None, Vec::new()),
                })
            }
            Err(error) => Err(syntax_fault(file, &error)),
        }
    }
}

fn syntax_fault(file: &Arc<SourceFile>, error: &SpannedError) -> Fault {
    let place = error.span.end;
    let line: usize = file.text.split_inclusive('\n').take(place.line - 1).map(str::len).sum();
    let columns = file.text[line..].chars().take(place.col - 1);
    let start = line + columns.map(char::len_utf8).sum::<usize>();
    let at = |start: usize| {
        let length = file.text[start..].chars().next().map_or(0, char::len_utf8);
        Span { file: file.clone(), range: start..start + length }
    };
    let curly = at(start).text().starts_with(CURLY_QUOTES).then_some(start);
    if let Some(curly) = closing_curly_quote(&file.text).filter(|&it| it < start).or(curly) {
        let fault = Fault::new("this is a curly quote, as word processors type them");
        return fault.help("RON needs a plain one: \"".to_owned()).at(&at(curly));
    }
    let (message, help) = match &error.code {
        _ if file.text.trim().is_empty() => {
            ("this file is empty".to_owned(), Some("the least that it can hold is `()`"))
        }
        ron::Error::ExceededRecursionLimit => {
            ("brackets are nested too deep here".to_owned(), None)
        }
        code if start == file.text.len() => {
            (code.to_string(), Some("the file ends too soon; is a bracket or a quote left open?"))
        }
        code @ (ron::Error::ExpectedComma | ron::Error::ExpectedStructLikeEnd) => (
            code.to_string(),
            Some(
                "just before this, a comma or a bracket may be missing; an expression goes in quotes, with none inside it",
            ),
        ),
        code => (code.to_string(), None),
    };
    // The very end of a file is on no line, so an error there points at the last character that is not a space.
    let last = file.text.floor_char_boundary(file.text.trim_end().len().saturating_sub(1));
    Fault::new(message).help(help.map(str::to_owned)).at(&at(start.min(last)))
}

/// The offset of a curly quote that was meant to close a string, and so left it running on to a later line.
fn closing_curly_quote(text: &str) -> Option<usize> {
    let mut unclosed = text.lines().filter(|line| line.matches('"').count() % 2 == 1);
    unclosed
        .find_map(|line| Some(line.as_ptr().addr() - text.as_ptr().addr() + line.find(['“', '”'])?))
}
