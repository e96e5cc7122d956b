//! Gauges and notes: how the rules put figures of their own on the screen.

use serde::Deserialize;

use super::{
    art::{ColorDef, SpriteDef},
    expr::Expr,
    rule::Tone,
    template::Template,
};
use crate::rules::id::Id;

/// A bar in the hero's panel, such as the one for water.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GaugeDef {
    pub id: Id<GaugeDef>,
    pub name: String,
    pub icon: Id<SpriteDef>,
    pub color: Id<ColorDef>,
    /// Whether it goes under the row of slots instead.
    #[serde(default)]
    pub under_slots: bool,
    #[serde(default = "Expr::one")]
    pub when: Expr,
    pub value: Expr,
    pub full: Expr,
    /// What may soon be added to `value`. It is drawn after it, more faintly.
    #[serde(default = "Expr::zero")]
    pub pending: Expr,
    /// Shown while the pointer is on it.
    pub about: Template,
}

/// A line above the odds, for as long as `when` holds of the action that they are about.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NoteDef {
    pub id: Id<NoteDef>,
    pub when: Expr,
    pub icon: Option<Id<SpriteDef>>,
    pub text: Template,
    #[serde(default)]
    pub tone: Tone,
}
