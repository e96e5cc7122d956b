//! Message templates with placeholders, such as `"{item} {rusts|rust}."`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{rule::FormulaDef, variable::Var};
use crate::rules::{
    id::Id,
    text::{BadInput, Named, capitalised},
};

/// A named blank in a message template, such as `{item}` or `{foe}`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Placeholder {
    Item,
    With,
    Feature,
    Foe,
    #[strum(serialize = "self")]
    Own,
    Terrain,
    Fruit,
    Place,
    Thing,
    Count,
}

/// One piece of a message template: literal text, a placeholder, a variable or a singular/plural pair.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum TemplatePiece {
    Text(String),
    Blank(Placeholder),
    Var(Var),
    /// The value of a formula, written `{@id}`.
    Formula(Id<FormulaDef>),
    /// The singular wording, then the plural. It agrees with `{count}` if that is known, or else with `{item}`.
    Agree(String, String),
}

/// A message with placeholders, such as `"{item} {rusts|rust}."`.
///
/// The rule evaluator fills those that it knows. The game fills `{thing}` and `{count}` later.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Template(pub(crate) Box<[TemplatePiece]>);

impl Template {
    pub(crate) fn fill(mut self, blank: Placeholder, text: &str) -> Self {
        for piece in self.0.iter_mut().filter(|piece| **piece == TemplatePiece::Blank(blank)) {
            *piece = TemplatePiece::Text(text.to_owned());
        }
        self
    }

    pub(crate) fn agree(mut self, count: usize) -> Self {
        for piece in &mut self.0 {
            if let TemplatePiece::Agree(one, several) = piece {
                *piece =
                    TemplatePiece::Text(std::mem::take(if count == 1 { one } else { several }));
            }
        }
        self
    }

    pub(crate) fn counts(&self) -> bool {
        self.0.contains(&TemplatePiece::Blank(Placeholder::Count))
    }

    /// The text so far. An unfilled placeholder shows as it was written.
    pub(crate) fn phrase(&self) -> String {
        self.0.iter().map(TemplatePiece::to_string).collect()
    }

    pub(crate) fn sentence(&self) -> String {
        capitalised(&self.phrase())
    }
}

impl TemplatePiece {
    pub(crate) fn variable(&self) -> Option<Var> {
        if let Self::Var(var) = self { Some(*var) } else { None }
    }
}

impl fmt::Display for TemplatePiece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Blank(blank) => write!(f, "{{{}}}", blank.name()),
            Self::Var(var) => write!(f, "{{{var}}}"),
            Self::Formula(id) => write!(f, "{{@{id}}}"),
            Self::Agree(one, several) => write!(f, "{{{one}|{several}}}"),
        }
    }
}

impl From<Template> for String {
    fn from(template: Template) -> Self {
        let written = |piece: &TemplatePiece| match piece {
            TemplatePiece::Text(text) => text.replace('{', "{{"),
            blank => blank.to_string(),
        };
        template.0.iter().map(written).collect()
    }
}

impl TryFrom<String> for Template {
    type Error = BadInput;

    fn try_from(text: String) -> Result<Self, BadInput> {
        let mut pieces = Vec::new();
        let mut rest = text.as_str();
        while let Some((before, after)) = rest.split_once('{') {
            pieces.push(TemplatePiece::Text(before.to_owned()));
            if let Some(after) = after.strip_prefix('{') {
                pieces.push(TemplatePiece::Text("{".to_owned()));
                rest = after;
                continue;
            }
            let unclosed = || BadInput("a `{` is never closed; write `{{` for a brace".to_owned());
            let (name, after) = after.split_once('}').ok_or_else(unclosed)?;
            pieces.push(blank(name)?);
            rest = after;
        }
        pieces.push(TemplatePiece::Text(rest.to_owned()));
        Ok(Self(pieces.into()))
    }
}

fn blank(name: &str) -> Result<TemplatePiece, BadInput> {
    if let Some((one, several)) = name.split_once('|') {
        return Ok(TemplatePiece::Agree(one.to_owned(), several.to_owned()));
    }
    if let Some(id) = name.strip_prefix('@') {
        return Ok(TemplatePiece::Formula(Id::new(id)));
    }
    let known = || Placeholder::names().map(str::to_owned).chain(Var::names());
    (Placeholder::from_str(name).ok().map(TemplatePiece::Blank))
        .or_else(|| Var::from_name(name).map(TemplatePiece::Var))
        .ok_or_else(|| BadInput::unknown("blank", name, known()))
}
