//! Builds a file's `RonNode` tree.
//!
//! `ron::Value` drops positions and variant names, and asking `ron` for one level at a time reads
//! the text again at every depth. So the brackets are followed here, and `ron` reads the values.

use std::sync::Arc;

use ron::value::{Number, RawValue};
use serde::Deserialize;
use unicode_ident::{is_xid_continue, is_xid_start};

use super::tree::{RonNode, RonValue};
use crate::rules::fault::{Fault, SourceFile, Span};

const MAX_TEXT: usize = 2000;
const MAX_LIST: usize = 5000;
const RESERVED: [&str; 11] =
    ["true", "false", "Some", "None", "inf", "inff32", "inff64", "NaN", "NaNf32", "NaNf64", "r"];
/// Brackets nested deeper than this are left for `ron` to judge first.
const MAX_UNCHECKED_DEPTH: usize = 24;

/// Whether `letter` is a Unicode space that `ron` rejects, or a zero-width mark. Pasted text often has them.
pub(super) fn is_an_odd_space(letter: char) -> bool {
    matches!(
        letter,
        '\u{a0}' | '\u{1680}' | '\u{2000}'
            ..='\u{200b}' | '\u{202f}' | '\u{205f}' | '\u{2060}' | '\u{3000}' | '\u{feff}'
    )
}

/// Builds the tree of a file whose syntax `ron` has checked. `start` is the byte offset of its top-level
/// value, or of white space before it.
pub(super) fn outline(file: &Arc<SourceFile>, start: usize) -> Result<RonNode, Fault> {
    TreeBuilder { file, at: start, depth: 0, is_checked: true }.node()
}

/// Builds the tree of a file that is plainly well formed, which takes a third of the time of checking it with `ron`.
pub(super) fn outline_if_plain(file: &Arc<SourceFile>) -> Option<RonNode> {
    let mut builder = TreeBuilder { file, at: 0, depth: 0, is_checked: false };
    let root = builder.node().ok()?;
    builder.skip();
    builder.rest().is_empty().then_some(root)
}

/// A cursor over a file's text that parses it into `RonNode`s by recursive descent.
#[derive(Clone)]
struct TreeBuilder<'a> {
    file: &'a Arc<SourceFile>,
    at: usize,
    /// How many brackets are open.
    depth: usize,
    /// Whether `ron` has passed the file. If not, anything unusual stops the parse, with a fault that is never shown.
    is_checked: bool,
}

impl<'a> TreeBuilder<'a> {
    fn rest(&self) -> &'a str {
        &self.file.text[self.at..]
    }

    fn since(&self, start: usize) -> Span {
        Span { file: self.file.clone(), range: start..self.at }
    }

    /// Stops the parse of an unchecked file at what `ron` might refuse.
    fn expect(&self, is_plain: bool) -> Result<(), Fault> {
        if self.is_checked || is_plain { Ok(()) } else { Err(Fault::new("")) }
    }

    /// Skips white space and comments.
    fn skip(&mut self) {
        let bytes = self.file.text.as_bytes();
        while matches!(bytes.get(self.at), Some(b' ' | b'\n')) {
            self.at += 1;
        }
        if bytes.get(self.at).is_some_and(|&it| it.is_ascii_graphic() && it != b'/') {
            return;
        }
        let mut depth = 0;
        while let Some(next) = self.rest().chars().next() {
            let starts = |text| self.rest().starts_with(text);
            self.at += match next {
                '/' if self.is_checked && starts("/*") => {
                    depth += 1;
                    2
                }
                '*' if depth > 0 && starts("*/") => {
                    depth -= 1;
                    2
                }
                '/' if depth == 0 && starts("//") => {
                    self.rest().find('\n').unwrap_or(self.rest().len())
                }
                _ if !self.is_checked && !matches!(next, ' ' | '\t' | '\n') => return,
                _ if depth > 0
                    || next.is_whitespace()
                    || is_an_odd_space(next)
                    || matches!(next, '\u{200e}' | '\u{200f}') =>
                {
                    next.len_utf8()
                }
                _ => return,
            };
        }
    }

    /// Consumes `sign` if it comes next, and returns whether it did.
    fn take(&mut self, sign: char) -> bool {
        let mut ahead = self.clone();
        ahead.skip();
        let found = ahead.file.text.as_bytes().get(ahead.at) == Some(&(sign as u8));
        if found {
            self.at = ahead.at + 1;
        }
        found
    }

    fn word(&mut self) -> Option<RonNode> {
        self.skip();
        let (is_raw, rest) =
            self.rest().strip_prefix("r#").map_or((false, self.rest()), |rest| (true, rest));
        let is_in_a_word = |c: char| is_xid_continue(c) || is_raw && matches!(c, '.' | '+' | '-');
        let after = rest.trim_start_matches(is_in_a_word);
        // A letter before a quote starts a raw string or a byte literal, not a word.
        if !rest.starts_with(|c| is_xid_start(c) || c == '_' || is_raw && is_in_a_word(c))
            || after.starts_with(['"', '#', '\''])
        {
            return None;
        }
        self.at = self.file.text.len() - after.len();
        Some(RonNode { span: self.since(self.file.text.len() - rest.len()), value: RonValue::Word })
    }

    fn node(&mut self) -> Result<RonNode, Fault> {
        self.skip();
        let start = self.at;
        if let Some(value) = self.plain_leaf() {
            return Ok(RonNode { span: self.since(start), value });
        }
        let name = self.word();
        self.expect(
            name.as_ref()
                .is_none_or(|it| it.span.range.start == start && it.span.text().is_ascii()),
        )?;
        let value = match name {
            _ if self.take('(') => {
                // To `ron`, some words are values of its own, which take no brackets or only certain ones.
                let is_reserved = |it: &RonNode| RESERVED.contains(&it.span.text());
                self.expect(!name.as_ref().is_some_and(is_reserved))?;
                let mut ahead = self.clone();
                if ahead.word().is_some() && ahead.take(':') {
                    // The top level may repeat a section, since the entries of both are kept.
                    let fields = if self.depth == 0 {
                        self.until(')', Self::pair)?
                    } else {
                        self.pairs(')')?
                    };
                    self.expect(fields.iter().all(|(key, _)| matches!(key.value, RonValue::Word)))?;
                    RonValue::Struct(name.map(Box::new), fields)
                } else {
                    let mut items = self.until(')', Self::node)?;
                    let is_some =
                        items.len() == 1 && name.as_ref().is_some_and(|it| it.is_word("Some"));
                    // `Some(x)` means `x` wherever it stands.
                    if let Some(only) = items.pop_if(|_| is_some) {
                        return Ok(only);
                    }
                    RonValue::Tuple(name.map(Box::new), items)
                }
            }
            Some(word) => {
                self.expect(!word.is_word("Some"))?;
                return Ok(RonNode {
                    value: word.span.text().parse().map_or(RonValue::Word, RonValue::Bool),
                    ..word
                });
            }
            None if self.take('[') => RonValue::List(self.until(']', Self::node)?.into()),
            None if self.take('{') => RonValue::Map(self.pairs('}')?),
            // Anything else would have `ron` read on past this value.
            None if !self.is_checked
                && !self
                    .rest()
                    .starts_with(|it: char| it.is_ascii_digit() || "\"'-".contains(it)) =>
            {
                return Err(Fault::new(""));
            }
            None => self.leaf().map_err(|cause| Fault::new(cause).at(&self.since(start)))?,
        };
        Ok(RonNode { span: self.since(start), value })
    }

    fn pair(&mut self) -> Result<(RonNode, RonNode), Fault> {
        let key = self.node()?;
        let has_a_colon = self.take(':');
        self.expect(has_a_colon)?;
        Ok((key, self.node()?))
    }

    /// Parses `key: value` pairs up to `end`. A repeated key is a fault, since one of its values would be lost.
    fn pairs(&mut self, end: char) -> Result<Vec<(RonNode, RonNode)>, Fault> {
        let pairs = self.until(end, Self::pair)?;
        for (nth, (key, _)) in pairs.iter().enumerate() {
            if let Some((first, _)) = pairs[..nth].iter().find(|(earlier, _)| earlier.same_key(key))
            {
                let help = format!(
                    "the first is at {}; give it once, with all that it should hold",
                    first.span
                );
                return Err(Fault::new(format!("`{}` is given twice", key.key()))
                    .help(help)
                    .at(&key.span));
            }
        }
        Ok(pairs)
    }

    fn until<T>(
        &mut self,
        end: char,
        entry: fn(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let (start, mut entries) = (self.at - 1, Vec::new());
        self.depth += 1;
        self.expect(self.depth <= MAX_UNCHECKED_DEPTH)?;
        while !self.take(end) {
            if entries.len() == MAX_LIST {
                return Err(Fault::new(format!("a list has at most {MAX_LIST} entries"))
                    .at(&self.since(start)));
            }
            entries.push(entry(self)?);
            if !self.take(',') && !self.clone().take(end) {
                return Err(Fault::new(format!("expected `,` or `{end}` after this"))
                    .at(&self.since(start)));
            }
        }
        self.depth -= 1;
        entries.shrink_to_fit();
        Ok(entries)
    }

    /// Nearly every value is a short string of plain ASCII, such as a row of a sprite, or a small number.
    fn plain_leaf(&mut self) -> Option<RonValue> {
        let rest = self.rest();
        let (length, value) = if let Some(inside) = rest.strip_prefix('"') {
            let is_plain = |it: &u8| matches!(it, b' '..=b'~') && !matches!(it, b'"' | b'\\');
            let length = inside.bytes().take_while(is_plain).count();
            let is_whole = length <= MAX_TEXT && inside[length..].starts_with('"');
            (length + 2, is_whole.then_some(RonValue::Text(None))?)
        } else {
            let length = rest.bytes().take_while(|it| it.is_ascii_digit() || *it == b'-').count();
            let is_whole = rest[length..].starts_with([',', ')', ']']);
            (length, RonValue::Integer(rest[..length].parse().ok().filter(|_| is_whole)?))
        };
        self.at += length;
        Some(value)
    }

    fn leaf(&mut self) -> Result<RonValue, String> {
        let mut reader =
            ron::Deserializer::from_str(self.rest()).map_err(|error| error.code.to_string())?;
        let written =
            <&RawValue>::deserialize(&mut reader).map_err(|error| error.to_string())?.trim();
        self.at += written.get_ron().len();
        let too_large = || "this number is too large".to_owned();
        match written.into_rust().map_err(|error| error.code.to_string())? {
            ron::Value::String(string) => text(string),
            ron::Value::Char(key) => text(key.into()),
            ron::Value::Number(number @ (Number::F32(_) | Number::F64(_))) => {
                Some(number.into_f64())
                    .filter(|it| it.abs() < i64::MAX as f64)
                    .map(RonValue::Float)
                    .ok_or_else(too_large)
            }
            whole @ ron::Value::Number(_) => {
                whole.into_rust().map(RonValue::Integer).map_err(|_| too_large())
            }
            _ => Err("expected a number, a text or a name".to_owned()),
        }
    }
}

fn text(text: String) -> Result<RonValue, String> {
    if text.len() > MAX_TEXT && text.chars().count() > MAX_TEXT {
        return Err(format!("a text has at most {MAX_TEXT} characters"));
    }
    // A terminal would obey control characters if the text were printed.
    if text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')) {
        return Err("a text cannot hold control characters".to_owned());
    }
    Ok(RonValue::Text(Some(text.into())))
}
