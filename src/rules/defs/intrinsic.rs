//! Intrinsics, and the abilities that they give.

use bevy::prelude::*;
use serde::Deserialize;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{
    animation::AnimationDef, art::SpriteDef, expr::Expr, item::ItemDef, monster::MonsterDef,
    rule::Tone, step::Outcome, trigger::Triggers,
};
use crate::rules::{id::Id, text::Named};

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
    pub(crate) aura: Option<Id<AnimationDef>>,
    pub(crate) gained: Option<String>,
    pub(crate) lost: Option<String>,
    #[serde(default)]
    pub(crate) on: Triggers,
}

/// The kinds of source that an intrinsic can have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum IntrinsicDuration {
    Permanent,
    Temporary,
    Controlled,
}

impl IntrinsicDuration {
    /// What is recorded when a source of this kind is added.
    pub(crate) fn outcome(self, intrinsic: Id<IntrinsicDef>) -> Id<Outcome> {
        Id::new(&format!("gain:{intrinsic}:{}", self.name()))
    }

    /// The intrinsic and the kind of source, if `outcome` records a gain.
    pub(crate) fn of(outcome: Id<Outcome>) -> Option<(Id<IntrinsicDef>, Self)> {
        let (intrinsic, lasting) = outcome.as_str().strip_prefix("gain:")?.split_once(':')?;
        Some((Id::new(intrinsic), lasting.parse().ok()?))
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

impl Ability {
    /// Whether a creature with these can be on water without drowning.
    pub(crate) fn afloat(abilities: &[Self]) -> bool {
        abilities.contains(&Self::Swims) || abilities.contains(&Self::Airborne)
    }
}

/// Why an intrinsic is held. The longest lasting come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum IntrinsicSource {
    Role,
    Permanent,
    Item(Id<ItemDef>),
    Form(Id<MonsterDef>),
    Timed(i64),
}
