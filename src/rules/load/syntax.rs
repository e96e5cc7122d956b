//! Parses RON into a tree of [`Node`]s.
//!
//! `ron::Value` drops positions and variant names. A borrowed `RawValue` keeps both, so `ron` is
//! asked for one level at a time.

use std::{fmt, sync::Arc};

use ron::{error::SpannedError, value::RawValue};
use serde::de::{self, Deserializer};

use super::tree::{Node, Value};
use crate::rules::fault::{Fault, SourceFile, Span};

const MAX_TEXT: usize = 2000;
const MAX_LIST: usize = 5000;
const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];

impl Node {
    pub fn parse(file: &Arc<SourceFile>) -> Result<Self, Fault> {
        let root = ron::from_str(&file.text).map_err(|error| syntax_fault(file, &error))?;
        build(file, root)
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
    // The very end of a file is on no line, so that is shown at the last thing in it.
    let last = file.text.floor_char_boundary(file.text.trim_end().len().saturating_sub(1));
    Fault::new(message).help(help.map(str::to_owned)).at(&at(start.min(last)))
}

/// One that was meant to end a string, and so left it to run on until some later line.
fn closing_curly_quote(text: &str) -> Option<usize> {
    let mut unclosed = text.lines().filter(|line| line.matches('"').count() % 2 == 1);
    unclosed
        .find_map(|line| Some(line.as_ptr().addr() - text.as_ptr().addr() + line.find(['“', '”'])?))
}

/// `slice` must be borrowed from the file's text.
fn span_of(file: &Arc<SourceFile>, slice: &str) -> Span {
    let start = slice.as_ptr().addr() - file.text.as_ptr().addr();
    Span { file: file.clone(), range: start..start + slice.len() }
}

fn word(file: &Arc<SourceFile>, slice: &str) -> Node {
    Node { span: span_of(file, slice), value: Value::Word }
}

fn build(file: &Arc<SourceFile>, raw: &RawValue) -> Result<Node, Fault> {
    let is_padding = |c: char| c.is_whitespace() || c == '/';
    let padded = raw.get_ron().starts_with(is_padding) || raw.get_ron().ends_with(is_padding);
    let text = if padded { raw.trim() } else { raw }.get_ron();
    let span = span_of(file, text);
    let fault = |error: SpannedError| Fault::new(error.code.to_string()).at(&span);

    let name_length = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let (name, body) = text.split_at(name_length);
    let named = name.starts_with(char::is_alphabetic) && !body.starts_with(['"', '#', '\'']);
    if named && body.is_empty() {
        let value = name.parse().map_or(Value::Word, Value::Bool);
        return Ok(Node { span, value });
    }
    let name = named.then(|| Box::new(word(file, name)));
    let body = if named { body } else { text };
    let visitor = LevelVisitor { braces: body.starts_with('{') };
    let value = match ron::Options::default().from_str_seed(body, visitor).map_err(fault)? {
        Level::Leaf(value) => value,
        Level::Items(items) => {
            let items = items.into_iter().map(|item| build(file, item));
            let items = items.collect::<Result<_, _>>()?;
            if body.starts_with('[') { Value::List(items) } else { Value::Tuple(name, items) }
        }
        Level::Fields(fields) => {
            let field = |(key, value)| Ok((word(file, key), build(file, value)?));
            Value::Struct(name, fields.into_iter().map(field).collect::<Result<_, Fault>>()?)
        }
        Level::Entries(entries) => {
            let entry = |(key, value)| Ok((build(file, key)?, build(file, value)?));
            Value::Map(entries.into_iter().map(entry).collect::<Result<_, Fault>>()?)
        }
    };
    Ok(Node { span, value })
}

/// One value, with its children left unparsed.
enum Level<'a> {
    Leaf(Value),
    Items(Vec<&'a RawValue>),
    Fields(Vec<(&'a str, &'a RawValue)>),
    Entries(Vec<(&'a RawValue, &'a RawValue)>),
}

struct LevelVisitor {
    braces: bool,
}

impl<'de> de::Visitor<'de> for LevelVisitor {
    type Value = Level<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, a string, a list or a struct")
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Level::Leaf(Value::Integer(number)))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        self.visit_i64(number.try_into().map_err(|_| E::custom("this number is too large"))?)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
        if !(number as f32).is_finite() {
            return Err(E::custom("this number is too large"));
        }
        Ok(Level::Leaf(Value::Float(number)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        if text.chars().count() > MAX_TEXT {
            return Err(E::custom(format!("a text has at most {MAX_TEXT} characters")));
        }
        // Printed, these would be commands to a terminal.
        if text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')) {
            return Err(E::custom("a text cannot hold control characters"));
        }
        Ok(Level::Leaf(Value::Text(text.to_owned())))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Level::Items(Vec::new()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        collect(|| items.next_element()).map(Level::Items)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut pairs: A) -> Result<Self::Value, A::Error> {
        if self.braces {
            collect(|| pairs.next_entry()).map(Level::Entries)
        } else {
            collect(|| pairs.next_entry()).map(Level::Fields)
        }
    }
}

fn collect<T, E: de::Error>(mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Vec<T>, E> {
    let all: Vec<T> =
        std::iter::from_fn(|| next().transpose()).take(MAX_LIST + 1).collect::<Result<_, E>>()?;
    if all.len() > MAX_LIST {
        return Err(E::custom(format!("a list has at most {MAX_LIST} entries")));
    }
    Ok(all)
}

impl<'de> de::DeserializeSeed<'de> for LevelVisitor {
    type Value = Level<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}
