//! What a hero is made of.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{EffectDef, SpriteDef, Tone, Triggers};
use crate::rules::{Id, Outcome, lang::Expr, named::named_enum};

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
    /// What it does. Those that say are listed on the Intrinsics page.
    pub(crate) about: Option<String>,
    /// Rises over the hero when it is gained or lost.
    pub(crate) emblem: Option<Id<SpriteDef>>,
    /// What the Powers menu calls its `Invoke` steps.
    pub(crate) power: Option<String>,
    /// Asked of each monster, given `$distance`: whether the hero perceives it, seen or not.
    pub(crate) senses: Option<Expr>,
    /// An effect that loops on the hero meanwhile.
    pub(crate) aura: Option<Id<EffectDef>>,
    pub(crate) gained: Option<String>,
    pub(crate) lost: Option<String>,
    #[serde(default)]
    pub(crate) on: Triggers,
}

named_enum! {
    /// The kinds of source that an intrinsic can have.
    pub(crate) enum Lasting {
        Permanent = "permanent",
        Temporary = "temporary",
        Controlled = "controlled",
    }
}

impl Lasting {
    /// What is recorded when a source of this kind is added.
    pub fn outcome(self, intrinsic: Id<IntrinsicDef>) -> Id<Outcome> {
        Id::new(&format!("gain:{intrinsic}:{}", self.name()))
    }

    /// The intrinsic and the kind of source, if `outcome` records a gain.
    pub fn of(outcome: Id<Outcome>) -> Option<(Id<IntrinsicDef>, Self)> {
        let (intrinsic, lasting) = outcome.as_str().strip_prefix("gain:")?.split_once(':')?;
        Some((Id::new(intrinsic), Self::from_name(lasting)?))
    }
}

/// What the engine itself knows how to do about a creature. Intrinsics and monsters name these.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum Ability {
    Airborne,
    Swims,
    /// Never leaves the water.
    Aquatic,
    Invisible,
    SeesInvisible,
    Reflects,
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
    /// What it begins a Descent with, as `key=value` settings.
    #[serde(default)]
    pub(crate) kit: Vec<String>,
    /// The experience level at which each is gained.
    #[serde(default)]
    pub(crate) intrinsics: BTreeMap<Id<IntrinsicDef>, i64>,
}

/// A number that the rules keep about the hero, and read as `hero.id`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CounterDef {
    pub(crate) id: Id<CounterDef>,
    /// If it has one, self-knowledge shows it and the Hall's controls can set it.
    pub(crate) name: Option<String>,
    #[serde(default)]
    pub(crate) start: i32,
    /// The least and the most that it can be.
    pub(crate) range: (i32, i32),
    /// Names that a situation may use for its values.
    #[serde(default)]
    pub(crate) words: BTreeMap<String, i32>,
}

impl CounterDef {
    pub(crate) fn written(&self, value: i64) -> String {
        let word = self.words.iter().find(|(_, named)| i64::from(**named) == value);
        word.map_or_else(|| value.to_string(), |(word, _)| word.clone())
    }

    pub(crate) fn bounded(&self, value: i64) -> i64 {
        value.min(self.range.1.into()).max(self.range.0.into())
    }
}

impl Ability {
    /// Whether a creature with these can be on water without drowning.
    pub fn afloat(abilities: &[Self]) -> bool {
        abilities.contains(&Self::Swims) || abilities.contains(&Self::Airborne)
    }
}
