//! Deserialises typed definitions from a [`RonNode`], giving each error a source position and noting each id used.

use std::{cell::RefCell, fmt, slice};

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Unexpected, Visitor,
    value::SeqDeserializer,
};

use super::tree::{RonNode, RonValue};
use crate::rules::{
    defs::{Expr, Trigger, Verb, VerbDef},
    fault::{Fault, Span},
    id::Kind,
};

/// A place where a rules file refers to an id, to be checked once every file has been read.
pub(super) struct IdMention {
    pub kind: &'static str,
    pub id: String,
    pub span: Span,
}

/// A serde `Deserializer` over one `RonNode`. It records every id that it reads in `mentions`.
#[derive(Clone, Copy)]
pub(super) struct NodeDeserializer<'a> {
    pub(super) node: &'a RonNode,
    pub(super) mentions: &'a RefCell<Vec<IdMention>>,
}

impl<'a> NodeDeserializer<'a> {
    pub(crate) fn read<T: DeserializeOwned>(self) -> Result<T, Fault> {
        self.placed(T::deserialize(self))
    }

    fn child(self, node: &'a RonNode) -> Self {
        Self { node, ..self }
    }

    fn placed<T>(self, result: Result<T, Fault>) -> Result<T, Fault> {
        result.map_err(|fault| fault.at(&self.node.span))
    }

    /// Deserialises this node with a serde `seed`, and places any error at the node.
    fn deserialize_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Fault> {
        self.placed(seed.deserialize(self))
    }

    fn mention(self, kind: &'static str, id: &str, span: Span) {
        self.mentions.borrow_mut().push(IdMention { kind, id: id.to_owned(), span });
    }

    fn visit_items<V: Visitor<'a>>(
        self,
        items: &'a [RonNode],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let mut left = items.iter();
        let value = visitor.visit_seq(SeqReader(self, &mut left))?;
        left.next().map_or(Ok(value), |extra| {
            Err(Fault::new("this is one value too many").at(&extra.span))
        })
    }

    fn visit_pairs<V: Visitor<'a>>(
        self,
        pairs: &'a [(RonNode, RonNode)],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_map(MapReader(self, pairs.iter()))
    }

    /// Gives `visitor` an expression's text and source position. Numbers and booleans need no quotes.
    fn visit_expression<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        let span = &self.node.span;
        let text = match &self.node.value {
            RonValue::Text(_) => self.node.key().to_owned(),
            RonValue::Integer(number) => number.to_string(),
            RonValue::Bool(truth) => truth.to_string(),
            RonValue::Float(_) => return Err(Fault::new("rules work in whole numbers")),
            _ => return Err(Fault::new("expected a number, or an expression in quotes")),
        };
        let placed = |(fault, range): (Fault, _)| fault.at(&span.within_quotes(range));
        for (kind, range) in Expr::mentions(&text).map_err(placed)? {
            self.mention(kind, &text[range.clone()], span.within_quotes(range));
        }
        visitor.visit_newtype_struct(SeqDeserializer::new([text, span.to_string()].into_iter()))
    }
}

/// A fault if `name` is a merge keyword such as `Patch` or `Append`. Merging consumes all that are rightly placed.
fn misplaced_change(name: &RonNode) -> Option<Fault> {
    let help = match name.span.text() {
        word @ ("Append" | "Prepend") => {
            format!("write `{word}([...])`, with the square brackets, as the value of a `Patch`'s own field or of a key in its map")
        }
        "Patch" | "PatchEach" | "Replace" | "Remove" => {
            "it goes directly in a section, or in a patch's `rows`; here, write the whole value in plain brackets".to_owned()
        }
        _ => return None,
    };
    Some(Fault::new(format!("`{}` cannot be used like this", name.span.text())).help(help))
}

impl<'a> Deserializer<'a> for NodeDeserializer<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.placed(match &self.node.value {
            RonValue::Bool(truth) => visitor.visit_bool(*truth),
            RonValue::Integer(number) => visitor.visit_i64(*number),
            RonValue::Float(number) => visitor.visit_f64(*number),
            RonValue::Text(_) => visitor.visit_borrowed_str(self.node.key()),
            RonValue::Word => {
                Err(de::Error::invalid_type(Unexpected::Other("a bare word"), &visitor))
            }
            RonValue::Tuple(Some(name), _) | RonValue::Struct(Some(name), _) => {
                let found = format!("`{}(...)`", name.span.text());
                Err(misplaced_change(name).unwrap_or_else(|| {
                    de::Error::invalid_type(Unexpected::Other(&found), &visitor)
                }))
            }
            RonValue::List(items) => self.visit_items(items, visitor),
            RonValue::Tuple(None, items) => self.visit_items(items, visitor),
            RonValue::Map(pairs) | RonValue::Struct(None, pairs) => {
                self.visit_pairs(pairs, visitor)
            }
        })
    }

    fn deserialize_identifier<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.placed(visitor.visit_str(self.node.span.text()))
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.placed(match &self.node.value {
            RonValue::Word if self.node.span.text() == "None" => visitor.visit_none(),
            _ => visitor.visit_some(self),
        })
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if name == Expr::TYPE_NAME {
            return self.placed(self.visit_expression(visitor));
        }
        if let Some(id) = self.node.text().filter(|_| name.starts_with(char::is_lowercase)) {
            self.mention(name, id, self.node.span.clone());
        }
        self.placed(visitor.visit_newtype_struct(self))
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.placed(match self.node.fields() {
            _ if let Some(fault) = self.node.name().and_then(misplaced_change) => Err(fault),
            Some(pairs) => self.visit_pairs(pairs, visitor),
            None => Err(Fault::new("expected named fields in round brackets")
                .help(format!("the fields here are: {}", fields.join(", ")))),
        })
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        _variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if [Verb::TYPE_NAME, Trigger::TYPE_NAME].contains(&name)
            && matches!(self.node.value, RonValue::Word)
        {
            let word = self.node.span.text();
            let trigger = if name == Verb::TYPE_NAME {
                Verb::spelt(word).into()
            } else {
                Trigger::spelt(word)
            };
            if trigger.spelling() != word {
                let help = format!("did you mean `{}`?", trigger.spelling());
                return self.placed(Err(Fault::new(format!("unknown name `{word}`")).help(help)));
            }
            trigger
                .verb()
                .into_iter()
                .for_each(|verb| self.mention(VerbDef::KIND, verb.id(), self.node.span.clone()));
        }
        self.placed(visitor.visit_enum(self))
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map ignored_any
    }
}

impl<'a> de::EnumAccess<'a> for NodeDeserializer<'a> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        if let Some(fault) = self.node.name().and_then(misplaced_change) {
            return Err(fault);
        }
        let name = match &self.node.value {
            RonValue::Word => self.node,
            RonValue::Tuple(Some(name), _) | RonValue::Struct(Some(name), _) => name,
            _ => return Err(Fault::new("expected a capitalised name here, without quotes")),
        };
        Ok((seed.deserialize(self.child(name))?, self))
    }
}

impl<'a> de::VariantAccess<'a> for NodeDeserializer<'a> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        match self.node.value {
            RonValue::Word => Ok(()),
            _ => Err(Fault::new("this takes nothing in brackets")),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Fault> {
        match &self.node.value {
            RonValue::Tuple(_, items) if items.len() == 1 => {
                self.child(&items[0]).deserialize_seed(seed)
            }
            _ if self.node.fields().is_some() => seed.deserialize(self),
            _ => Err(Fault::new("this takes one value in brackets")),
        }
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Fault> {
        match &self.node.value {
            RonValue::Tuple(_, items) if items.len() == length => self.visit_items(items, visitor),
            _ => Err(Fault::new(format!("this takes {length} values in brackets"))),
        }
    }

    fn struct_variant<V: Visitor<'a>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.deserialize_struct("", fields, visitor)
    }
}

/// Serde access to a list's items. Unlike serde's own, it places an error at the item that was refused.
struct SeqReader<'a, 'b>(NodeDeserializer<'a>, &'b mut slice::Iter<'a, RonNode>);

/// Serde access to a map's or a struct's pairs. Unlike serde's own, it places an error at the refused key or value.
/// Its deserialiser points at the value of the last key read.
struct MapReader<'a>(NodeDeserializer<'a>, slice::Iter<'a, (RonNode, RonNode)>);

impl<'a> de::SeqAccess<'a> for SeqReader<'a, '_> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        self.1.next().map(|item| self.0.child(item).deserialize_seed(seed)).transpose()
    }
}

impl<'a> de::MapAccess<'a> for MapReader<'a> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let Some((key, value)) = self.1.next() else { return Ok(None) };
        self.0 = self.0.child(value);
        self.0.child(key).deserialize_seed(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.0.deserialize_seed(seed)
    }
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn de::Expected) -> Self {
        let expected = expected.to_string();
        let plain = match expected.as_str() {
            "i32" | "i64" => "a whole number",
            "u8" | "u32" | "u64" | "usize" => "a whole number, zero or more",
            "f32" => "a number",
            "a string" => "text in quotes",
            "a sequence" => "a list in square brackets",
            other => other,
        };
        Self::new(format!("expected {plain}, found {found}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_field(found: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("field", found, known)
    }

    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("name", found, known)
    }
}
