//! Splits hand-edited RON into its entries, so that a mistake in one spoils no other.
//!
//! It only finds where each key and value is in the text. The `ron` crate parses them.

use std::ops::Range;

/// The byte ranges of one RON entry: a `key: value`, or an item of a list.
#[derive(Debug, Clone)]
pub(super) struct EntrySpan {
    pub key: Option<Range<usize>>,
    pub value: Range<usize>,
    /// The end of the comma after it, if there is one.
    pub comma_end: Option<usize>,
}

impl EntrySpan {
    pub(crate) fn start(&self) -> usize {
        self.key.as_ref().unwrap_or(&self.value).start
    }
}

/// The entries between a pair of brackets in RON text.
pub(super) struct EntryList {
    pub places: Vec<EntrySpan>,
    /// Where the closing bracket is, or would be.
    pub end: usize,
}

/// The ranges of words, strings and punctuation, without spaces or comments. An unclosed string ends with its line.
fn tokens(text: &str, within: Range<usize>) -> Vec<Range<usize>> {
    let is_in_a_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '-' | '+');
    let (mut tokens, mut at) = (Vec::new(), within.start);
    while let Some(first) = text[at..within.end].chars().next() {
        let rest = &text[at..within.end];
        let line = rest.find('\n').unwrap_or(rest.len());
        let (length, counts) = match first {
            _ if first.is_whitespace() => (first.len_utf8(), false),
            _ if rest.starts_with("//") || rest.starts_with("#![") => (line, false),
            _ if rest.starts_with("/*") => {
                (rest.find("*/").map_or(rest.len(), |end| end + 2), false)
            }
            '"' | '\'' => {
                let mut is_escaped = false;
                let closes = |c| {
                    !std::mem::replace(&mut is_escaped, false) && {
                        is_escaped = c == '\\';
                        c == first
                    }
                };
                (rest[1..line].find(closes).map_or(line, |end| end + 2), true)
            }
            _ if is_in_a_word(first) => {
                (rest.find(|c| !is_in_a_word(c)).unwrap_or(rest.len()), true)
            }
            _ => (first.len_utf8(), true),
        };
        tokens.extend(counts.then_some(at..at + length));
        at += length;
    }
    tokens
}

fn depth_change(token: &str) -> i32 {
    match token {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// The entries of the struct, map or list `within` the text, even if some are malformed.
pub(super) fn entries(text: &str, within: Range<usize>) -> EntryList {
    let mut tokens = tokens(text, within.clone());
    let reads = |token: &Range<usize>| &text[token.clone()];
    // The brackets may have a name before them, or be missing.
    let opening = tokens.iter().take(2).position(|it| depth_change(reads(it)) > 0);
    tokens.drain(..opening.map_or(0, |at| at + 1));
    let depths = tokens.iter().scan(0, |depth, token| {
        *depth += depth_change(reads(token));
        Some(*depth)
    });
    let matching = depths.clone().position(|depth| depth < 0).filter(|_| depths.last() == Some(-1));
    let closing = matching
        .or(tokens.iter().rposition(|it| reads(it) == ")").filter(|at| at + 1 == tokens.len()));
    let end =
        closing.filter(|_| opening.is_some()).map_or(within.end, |at| tokens.remove(at).start);

    let (mut places, mut depth, mut current) = (Vec::new(), 0, 0..0);
    for (nth, token) in tokens.iter().enumerate() {
        let previous = tokens[current.clone()].last();
        let is_a_key = tokens.get(nth + 1).is_some_and(|it| reads(it) == ":");
        if matching.is_none() && is_a_key && reads(token).starts_with(char::is_alphabetic) {
            // A bracket was left open, and this is the next field.
            depth = 0;
        }
        let begins_a_line =
            previous.is_some_and(|it| reads(it) != ":" && text[it.end..token.start].contains('\n'));
        let is_a_comma = reads(token) == ",";
        if depth <= 0 && (is_a_comma || is_a_key || begins_a_line) {
            places.extend(place(text, &tokens[current], is_a_comma.then_some(token.end)));
            (current, depth) = (nth + usize::from(is_a_comma)..nth, 0);
        }
        current.end = nth + 1;
        depth += depth_change(reads(token));
    }
    places.extend(place(text, &tokens[current], None));
    EntryList { places, end }
}

fn place(text: &str, tokens: &[Range<usize>], comma_end: Option<usize>) -> Option<EntrySpan> {
    let (first, end) = (tokens.first()?, tokens.last()?.end);
    let has_key = tokens.get(1).is_some_and(|it| &text[it.clone()] == ":");
    let start = if has_key { tokens.get(2).map_or(end, |it| it.start) } else { first.start };
    Some(EntrySpan { key: has_key.then(|| first.clone()), value: start..end, comma_end })
}
