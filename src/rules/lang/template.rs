//! Messages with blanks, such as `"{item} {rusts|rust}."`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Var;
use crate::rules::{BadInput, named::named_enum, words::capitalised};

named_enum! {
    pub(crate) enum Blank {
        Item = "item",
        With = "with",
        Feature = "feature",
        Foe = "foe",
        Fruit = "fruit",
        Place = "place",
        Thing = "thing",
        Count = "count",
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Piece {
    Text(String),
    Blank(Blank),
    Var(Var),
    /// The wording for one, then for several: of `{count}` if it is known, else of `{item}`.
    Agree(String, String),
}

/// A message. The evaluator fills what it knows; `{thing}` and `{count}` wait for the game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Template(pub(super) Vec<Piece>);

impl Template {
    pub fn fill(mut self, blank: Blank, text: &str) -> Self {
        for piece in self.0.iter_mut().filter(|piece| **piece == Piece::Blank(blank)) {
            *piece = Piece::Text(text.to_owned());
        }
        self
    }

    pub fn agree(mut self, count: usize) -> Self {
        for piece in &mut self.0 {
            if let Piece::Agree(one, several) = piece {
                *piece = Piece::Text(std::mem::take(if count == 1 { one } else { several }));
            }
        }
        self
    }

    pub(super) fn counts(&self) -> bool {
        self.0.contains(&Piece::Blank(Blank::Count))
    }

    /// The text as it stands. A blank left unfilled shows as it was written.
    pub fn phrase(&self) -> String {
        self.0.iter().map(Piece::to_string).collect()
    }

    pub fn sentence(&self) -> String {
        capitalised(&self.phrase())
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Blank(blank) => write!(f, "{{{}}}", blank.name()),
            Self::Var(var) => write!(f, "{{{var}}}"),
            Self::Agree(one, several) => write!(f, "{{{one}|{several}}}"),
        }
    }
}

impl From<Template> for String {
    fn from(template: Template) -> Self {
        let written = |piece: &Piece| match piece {
            Piece::Text(text) => text.replace('{', "{{"),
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
            pieces.push(Piece::Text(before.to_owned()));
            if let Some(after) = after.strip_prefix('{') {
                pieces.push(Piece::Text("{".to_owned()));
                rest = after;
                continue;
            }
            let unclosed = || BadInput("a `{` is never closed; write `{{` for a brace".to_owned());
            let (name, after) = after.split_once('}').ok_or_else(unclosed)?;
            pieces.push(blank(name)?);
            rest = after;
        }
        pieces.push(Piece::Text(rest.to_owned()));
        Ok(Self(pieces))
    }
}

fn blank(name: &str) -> Result<Piece, BadInput> {
    if let Some((one, several)) = name.split_once('|') {
        return Ok(Piece::Agree(one.to_owned(), several.to_owned()));
    }
    let known = || Blank::NAMES.iter().map(|&name| name.to_owned()).chain(Var::names());
    (Blank::from_name(name).map(Piece::Blank))
        .or_else(|| Var::from_name(name).map(Piece::Var))
        .ok_or_else(|| BadInput::unknown("blank", name, known()))
}
