//! Named rules, formulas and messages.

use serde::{Deserialize, Serialize};

use super::{expr::Expr, step::Step, template::Template};
use crate::rules::id::Id;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RuleDef {
    pub id: Id<RuleDef>,
    pub then: Vec<Step>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FormulaDef {
    pub id: Id<FormulaDef>,
    pub value: Expr,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MessageDef {
    #[serde(rename = "id")]
    _id: Id<MessageDef>,
    pub text: Template,
    #[serde(default)]
    pub tone: Tone,
}

/// Whether something is welcome news.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Tone {
    /// Worth hoping for.
    Good,
    /// Neither here nor there.
    #[default]
    Neutral,
    /// Worth fearing.
    Bad,
    /// A rare prize.
    Great,
}
