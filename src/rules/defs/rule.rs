//! Named rules, formulas and messages.

use serde::{Deserialize, Serialize};

use super::{expr::Expr, step::Step, template::Template};
use crate::rules::id::Id;

/// A named list of steps, such as `quaff_fountain`, that the engine or another rule can run.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleDef {
    pub id: Id<RuleDef>,
    pub then: Vec<Step>,
}

/// A named expression, such as `beam_range`, that other expressions use as `@beam_range`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FormulaDef {
    pub id: Id<FormulaDef>,
    pub value: Expr,
}

/// The text and tone of a message that the engine shows.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MessageDef {
    #[serde(rename = "id")]
    _id: Id<MessageDef>,
    pub text: Template,
    #[serde(default)]
    pub tone: Tone,
}

/// Whether a message, an outcome or an intrinsic is good or bad for the hero.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Tone {
    /// Good for the hero.
    Good,
    /// Neither good nor bad.
    #[default]
    Neutral,
    /// Bad for the hero.
    Bad,
    /// Rare and very good.
    Great,
}

impl Tone {
    /// How welcome it is, for keeping the better of two rolls.
    pub(crate) fn rank(self) -> u8 {
        match self {
            Self::Bad => 0,
            Self::Neutral => 1,
            Self::Good => 2,
            Self::Great => 3,
        }
    }
}
