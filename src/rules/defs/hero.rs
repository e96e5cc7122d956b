//! Definitions for the hero: attributes, alignment, hunger and roles.

use std::collections::BTreeMap;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{
    art::SpriteDef,
    expr::Expr,
    influence::{Bend, Reaction},
    intrinsic::IntrinsicDef,
    template::Template,
};
use crate::rules::id::Id;

/// One of the hero's six attributes.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each is named as in the rules reference")]
pub enum Attribute {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

/// The hero's alignment: lawful, neutral or chaotic.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
    Reflect,
)]
#[strum(serialize_all = "snake_case")]
pub enum Alignment {
    Lawful,
    Neutral,
    Chaotic,
}

/// The name and limits of one of the hero's attributes, such as Strength.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AttributeDef {
    pub id: Id<AttributeDef>,
    pub name: String,
    pub min: i32,
    pub max: i32,
    /// Values above this are written in hundredths, as in 18/50.
    pub hundredths_above: Option<i32>,
    /// The hit points lost, current and maximum, for each point that a loss would take the attribute below `min`.
    #[serde(default = "Expr::zero")]
    pub overdraft_hp: Expr,
    #[serde(default)]
    pub trainable: bool,
}

impl AttributeDef {
    /// How far below `min` the attribute would fall if `value` lost `amount`.
    pub(crate) fn shortfall(&self, value: i64, amount: i64) -> i64 {
        const FATAL_ANYWAY: i64 = 1000;
        (i64::from(self.min) - (value - amount)).clamp(0, FATAL_ANYWAY)
    }

    pub(crate) fn written(&self, value: i64) -> String {
        match self.hundredths_above.map(i64::from) {
            Some(whole) if value > whole => format!("{whole}/{:02}", value - whole),
            _ => value.to_string(),
        }
    }
}

/// A hunger state, such as `hungry`, and the nutrition at which it applies.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HungerDef {
    pub id: Id<HungerDef>,
    pub name: String,
    /// The least nutrition that counts as this state.
    pub from: i64,
    /// The message shown when the hero becomes this hungry.
    pub say: Option<String>,
    /// Added to Strength while the hero is in this state.
    #[serde(default)]
    pub strength: i32,
}

/// A role (character class) that the hero can have, such as `valkyrie`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoleDef {
    pub(crate) id: Id<RoleDef>,
    pub(crate) name: String,
    /// How it plays, in a line.
    pub(crate) about: Option<Template>,
    pub sprite: Id<SpriteDef>,
    /// Its face in the interface. If left out, `sprite` is shown.
    pub portrait: Option<Id<SpriteDef>>,
    pub(crate) alignment: Alignment,
    /// The least starting value of each attribute, in the order Str, Dex, Con, Int, Wis, Cha.
    pub(crate) attributes: [u8; 6],
    pub(crate) hp: u32,
    pub(crate) hp_die: u32,
    /// What the hero begins a Descent (the dungeon game) with, as `key=value` settings.
    #[serde(default)]
    pub(crate) kit: Vec<String>,
    /// The role's intrinsics, each with the experience level at which it is gained.
    #[serde(default)]
    pub(crate) intrinsics: BTreeMap<Id<IntrinsicDef>, i64>,
    #[serde(default)]
    pub(crate) bends: Vec<Bend>,
    #[serde(default)]
    pub(crate) reactions: Vec<Reaction>,
}
