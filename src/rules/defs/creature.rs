//! What heroes and monsters are made of.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{ClassDef, EffectDef, ItemDef, SpriteDef, TagDef, Tone, Triggers};
use crate::rules::{
    Id,
    lang::{Expr, Step, Template},
    named::named_enum,
};

named_enum! {
    /// One of the hero's six attributes.
    pub enum Attribute => AttributeDef {
        Str = "str",
        Dex = "dex",
        Con = "con",
        Int = "int",
        Wis = "wis",
        Cha = "cha",
    }
}

named_enum! {
    /// The side that the hero takes.
    pub enum Alignment {
        Lawful = "lawful",
        Neutral = "neutral",
        Chaotic = "chaotic",
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AttributeDef {
    pub id: Id<AttributeDef>,
    pub name: String,
    pub min: i32,
    pub max: i32,
    /// Values above this are written in hundredths, as in 18/50.
    pub hundredths_above: Option<i32>,
    /// Hit points, current and maximum, for each point that a loss would take below `min`.
    #[serde(default = "Expr::zero")]
    pub overdraft_hp: Expr,
    #[serde(default)]
    pub trainable: bool,
}

impl AttributeDef {
    /// How far below its least losing `amount` would take `value`.
    pub fn shortfall(&self, value: i64, amount: i64) -> i64 {
        const FATAL_ANYWAY: i64 = 1000;
        (i64::from(self.min) - (value - amount)).clamp(0, FATAL_ANYWAY)
    }

    pub fn written(&self, value: i64) -> String {
        match self.hundredths_above.map(i64::from) {
            Some(whole) if value > whole => format!("{whole}/{:02}", value - whole),
            _ => value.to_string(),
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HungerDef {
    pub id: Id<HungerDef>,
    pub name: String,
    /// The least nutrition that counts as this state.
    pub from: i64,
    /// Said on sinking into it.
    pub say: Option<String>,
    /// Added to Strength meanwhile.
    #[serde(default)]
    pub strength: i32,
}

/// A property or condition that the hero can hold.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IntrinsicDef {
    pub(crate) id: Id<IntrinsicDef>,
    pub(crate) name: String,
    /// For a badge, where `name` is too long.
    pub(crate) short: Option<String>,
    #[serde(default)]
    pub(crate) tone: Tone,
    #[serde(default)]
    pub(crate) abilities: Vec<Ability>,
    /// An effect that loops on the hero meanwhile.
    pub(crate) aura: Option<Id<EffectDef>>,
    pub(crate) gained: Option<String>,
    pub(crate) lost: Option<String>,
    #[serde(default)]
    pub(crate) on: Triggers,
}

/// What the engine itself knows how to do about a creature. Intrinsics and monsters name these.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum Ability {
    Airborne,
    Swims,
    Invisible,
    SeesInvisible,
    Blind,
    Confused,
    Hallucinating,
    Helpless,
}

/// A calling that a hero can follow.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoleDef {
    pub(crate) id: Id<RoleDef>,
    pub(crate) name: String,
    pub(crate) sprite: Id<SpriteDef>,
    pub(crate) alignment: Alignment,
    /// The least of each, in the order Str, Dex, Con, Int, Wis, Cha.
    pub(crate) attributes: [u8; 6],
    pub(crate) hp: u32,
    pub(crate) hp_die: u32,
    /// The experience level at which each is gained.
    #[serde(default)]
    pub(crate) intrinsics: BTreeMap<Id<IntrinsicDef>, i64>,
}

/// A kind of monster.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterDef {
    pub(crate) id: Id<MonsterDef>,
    pub(crate) name: String,
    pub(crate) class: Id<ClassDef>,
    pub(crate) sprite: Id<SpriteDef>,
    pub(crate) level: i32,
    pub(crate) speed: u8,
    pub(crate) ac: i32,
    pub(crate) experience: u32,
    #[serde(default)]
    pub(crate) attacks: Vec<Attack>,
    #[serde(default)]
    pub(crate) abilities: Vec<Ability>,
    #[serde(default)]
    pub(crate) tags: Vec<Id<TagDef>>,
    #[serde(default)]
    pub(crate) peaceful: bool,
    /// Items that it may arrive with, each with how many: 0 for none.
    #[serde(default)]
    pub(crate) carries: BTreeMap<Id<ItemDef>, Expr>,
    /// Items that it may leave, unless it drowns, beyond those that it carries.
    #[serde(default)]
    pub(crate) leaves: BTreeMap<Id<ItemDef>, Expr>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attack {
    pub say: Option<Template>,
    #[serde(default = "Expr::zero")]
    pub damage: Expr,
    /// Runs after the damage, on a hit.
    #[serde(default)]
    pub then: Vec<Step>,
}

impl Ability {
    /// Whether a creature with these can be on water without drowning.
    pub fn afloat(abilities: &[Self]) -> bool {
        abilities.contains(&Self::Swims) || abilities.contains(&Self::Airborne)
    }
}
