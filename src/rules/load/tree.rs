//! RON as a tree that remembers where each value stood.
//!
//! `ron::Value` drops positions and variant names. A borrowed `RawValue` keeps both, so `ron` is
//! asked for one level at a time.

use std::{fmt, sync::Arc};

use ron::{error::SpannedError, value::RawValue};
use serde::de::{self, Deserializer};

use crate::rules::fault::{Fault, SourceFile, Span};

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub span: Span,
    pub value: Value,
}

#[derive(Debug, Clone)]
pub(super) enum Value {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    /// A bare word: a field's name, or a variant with no data.
    Word,
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
    Tuple(Option<Box<Node>>, Vec<Node>),
    Struct(Option<Box<Node>>, Vec<(Node, Node)>),
}

impl Node {
    pub fn parse(file: &Arc<SourceFile>) -> Result<Self, Fault> {
        let root = ron::from_str(&file.text).map_err(|error| syntax_fault(file, &error))?;
        build(file, root)
    }

    pub fn fields(&self) -> Option<&[(Node, Node)]> {
        match &self.value {
            Value::Struct(_, fields) => Some(fields),
            Value::Tuple(_, items) if items.is_empty() => Some(&[]),
            _ => None,
        }
    }

    pub fn field(&self, name: &str) -> Option<&Node> {
        let mut fields = self.fields()?.iter();
        fields.find(|(key, _)| key.span.text() == name).map(|(_, value)| value)
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The first string or bare word in this tree that reads `wanted`.
    pub fn search(&self, wanted: &str) -> Option<&Node> {
        match &self.value {
            Value::Text(text) => (text == wanted).then_some(self),
            Value::List(items) | Value::Tuple(_, items) => {
                items.iter().find_map(|item| item.search(wanted))
            }
            Value::Map(pairs) | Value::Struct(_, pairs) => {
                pairs.iter().find_map(|(key, value)| key.search(wanted).or(value.search(wanted)))
            }
            _ => (self.span.text() == wanted).then_some(self),
        }
    }
}

fn syntax_fault(file: &Arc<SourceFile>, error: &SpannedError) -> Fault {
    let place = error.span.end;
    let line: usize = file.text.split_inclusive('\n').take(place.line - 1).map(str::len).sum();
    let columns = file.text[line..].chars().take(place.col - 1);
    let start = line + columns.map(char::len_utf8).sum::<usize>();
    let found = file.text[start..].chars().next();
    let range = start..start + found.map_or(0, char::len_utf8);
    let help = match (found, &error.code) {
        (Some('“' | '”' | '‘' | '’'), _) => {
            Some("this is a curly quote; RON needs a plain one")
        }
        (None, _) => Some("the file ends too soon; is a bracket or a quote left open?"),
        (_, ron::Error::ExpectedComma | ron::Error::ExpectedStructLikeEnd) => {
            Some("a comma or a closing bracket may be missing just before this")
        }
        _ => None,
    };
    Fault::new(error.code.to_string())
        .help(help.map(str::to_owned))
        .at(&Span { file: file.clone(), range })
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

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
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

fn collect<T, E>(mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Vec<T>, E> {
    std::iter::from_fn(|| next().transpose()).collect()
}

impl<'de> de::DeserializeSeed<'de> for LevelVisitor {
    type Value = Level<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}
