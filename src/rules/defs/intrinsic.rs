//! Intrinsics, and the abilities that they give.

use bevy::prelude::*;
use serde::Deserialize;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{
    animation::AnimationDef,
    art::SpriteDef,
    expr::Expr,
    influence::{Bend, Reaction},
    item::ItemDef,
    monster::MonsterDef,
    rule::Tone,
    sound::{AcousticsDef, SoundDef},
    step::Outcome,
    trigger::Triggers,
};
use crate::rules::{id::Id, text::Named};

/// The definition of an intrinsic: a property or condition that the hero can have, such as `poison_resistance`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IntrinsicDef {
    pub(crate) id: Id<IntrinsicDef>,
    pub(crate) name: String,
    /// A shorter name, for places such as a status badge where `name` is too long.
    pub(crate) short: Option<String>,
    #[serde(default)]
    pub(crate) tone: Tone,
    #[serde(default)]
    pub(crate) abilities: Vec<Ability>,
    /// What the intrinsic does, in words. Only intrinsics that have this are listed on the Intrinsics page.
    pub(crate) about: Option<String>,
    /// Its icon in the interface. Only an intrinsic that has one plays an animation when it is gained or lost.
    pub(crate) emblem: Option<Id<SpriteDef>>,
    /// Its icon in the interface, if it has no `emblem`.
    pub(crate) icon: Option<Id<SpriteDef>>,
    /// The animation that plays when it is gained, in place of `intrinsic_gained`.
    pub(crate) gain_effect: Option<Id<AnimationDef>>,
    /// What the Powers menu calls its `Invoke` steps.
    pub(crate) power: Option<String>,
    /// Whether the hero senses a monster, seen or not. Evaluated for each monster, given `$distance`.
    pub(crate) senses: Option<Expr>,
    /// An animation that loops on the hero while they have the intrinsic.
    pub(crate) aura: Option<Id<AnimationDef>>,
    /// What is heard when it is gained, in place of the sound that goes with its `tone`.
    pub(crate) sound: Option<Id<SoundDef>>,
    /// How everything sounds to a hero who has it.
    pub(crate) acoustics: Option<Id<AcousticsDef>>,
    /// What is said when it is gained permanently, even if it was already held another way.
    pub(crate) gained: Option<String>,
    /// What is said in place of `gained` when an item or a timer gives it.
    pub(crate) gained_for_now: Option<String>,
    pub(crate) lost: Option<String>,
    #[serde(default)]
    pub(crate) on: Triggers,
    #[serde(default)]
    pub(crate) bends: Vec<Bend>,
    #[serde(default)]
    pub(crate) reactions: Vec<Reaction>,
}

/// How long an intrinsic lasts: permanently, for some turns, or (`Controlled`) while an item gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum IntrinsicDuration {
    Permanent,
    Temporary,
    Controlled,
}

impl IntrinsicDuration {
    /// The outcome id that records gaining `intrinsic` for this duration, such as `gain:levitation:temporary`.
    pub(crate) fn outcome(self, intrinsic: Id<IntrinsicDef>) -> Id<Outcome> {
        Id::new(&format!("gain:{intrinsic}:{}", self.name()))
    }

    /// The intrinsic and its duration, if `outcome` records a gain.
    pub(crate) fn of(outcome: Id<Outcome>) -> Option<(Id<IntrinsicDef>, Self)> {
        let (intrinsic, lasting) = outcome.as_str().strip_prefix("gain:")?.split_once(':')?;
        Some((Id::new(intrinsic), lasting.parse().ok()?))
    }
}

/// A creature's trait that the engine implements in Rust, such as swimming. Intrinsics and monsters list these.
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
    /// The intrinsic is a monster's grip, which ends once that monster is not beside the hero.
    Held,
}

impl Ability {
    /// Whether the hero would sooner be without it.
    pub(crate) fn is_a_handicap(self) -> bool {
        matches!(
            self,
            Self::Blind | Self::Confused | Self::Hallucinating | Self::Helpless | Self::Held
        )
    }

    /// Whether a creature with these can be on water without drowning.
    pub(crate) fn afloat(abilities: &[Self]) -> bool {
        abilities.iter().any(|it| matches!(it, Self::Swims | Self::Aquatic | Self::Airborne))
    }
}

/// Why the hero has an intrinsic. The longest-lasting sources come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum IntrinsicSource {
    Role,
    Permanent,
    Item(Id<ItemDef>),
    Form(Id<MonsterDef>),
    Timed(i64),
}
