//! Bends and reactions: how whatever the hero holds or is, and the floor, take part in other rules.

use serde::Deserialize;
use strum::IntoStaticStr;

use super::{
    dungeon::FloorDef,
    expr::Expr,
    hero::RoleDef,
    intrinsic::IntrinsicDef,
    item::ItemDef,
    monster::MonsterDef,
    rule::Tone,
    step::{Outcome, Row, Step},
};
use crate::rules::id::Id;

/// A definition that can have `bends` and `reactions`. They take effect in the order of these variants.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Influence {
    Role(Id<RoleDef>),
    Form(Id<MonsterDef>),
    Intrinsic(Id<IntrinsicDef>),
    Item(Id<ItemDef>),
    Floor(Id<FloorDef>),
}

impl Influence {
    /// What stands between the row's id and the source's, in the id of an outcome that takes a row's place.
    pub(crate) const BY: &str = "_by_";

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Role(id) => id.as_str(),
            Self::Form(id) => id.as_str(),
            Self::Intrinsic(id) => id.as_str(),
            Self::Item(id) => id.as_str(),
            Self::Floor(id) => id.as_str(),
        }
    }

    /// The outcome that comes up in place of `row`, when this gives it other steps.
    pub(crate) fn in_place_of(self, row: Id<Outcome>) -> Id<Outcome> {
        Id::new(&[row.as_str(), Self::BY, self.id()].concat())
    }
}

/// A change to the rows that it picks, in whatever table they are.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bend {
    pub row: Option<Id<Outcome>>,
    /// Picks every labelled row of this tone.
    pub every: Option<Tone>,
    #[serde(default = "Expr::one")]
    pub when: Expr,
    pub does: Bending,
    /// What the row is called meanwhile.
    pub label: Option<String>,
    /// The row's tone meanwhile, which also decides which of two rolls is the better.
    pub tone: Option<Tone>,
}

/// What a [`Bend`] does to its row.
#[derive(Debug, Clone, Deserialize, IntoStaticStr)]
pub(crate) enum Bending {
    Strike,
    /// Gives it a new weight, from the one so far in `$weight`.
    Weigh(Expr),
    Instead(Vec<Step>),
    Also(Vec<Step>),
    /// Rolls the row's table once more, and keeps one result by its tone.
    RollTwice(Keep),
}

/// Which of two rolls is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum Keep {
    Better,
    Worse,
}

impl Bend {
    pub(crate) fn picks(&self, row: &Row) -> bool {
        let has_the_tone = |tone| row.label.is_some() && row.tone == tone;
        (self.row.is_some() || self.every.is_some())
            && self.row.is_none_or(|id| id == row.id)
            && self.every.is_none_or(has_the_tone)
    }

    /// Whether it needs a `Roll`, since a `First` has no weights.
    pub(crate) fn needs_weights(&self) -> bool {
        matches!(self.does, Bending::Weigh(_) | Bending::RollTwice(_))
    }

    pub(crate) fn steps(&self) -> &[Step] {
        match &self.does {
            Bending::Instead(steps) | Bending::Also(steps) => steps,
            Bending::Strike | Bending::Weigh(_) | Bending::RollTwice(_) => &[],
        }
    }
}

/// Steps that run on an event.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reaction {
    pub to: RuleEvent,
    pub then: Vec<Step>,
}

impl Reaction {
    /// The longest chain in which each reaction sets off the next. A longer one is taken to be a loop.
    pub(crate) const MAX_CHAIN: u8 = 8;
}

/// Something that a [`Reaction`] can follow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum RuleEvent {
    /// This labelled row came up.
    Outcome(Id<Outcome>),
    /// A rule summoned the foe.
    Summoned,
    /// The hero killed the foe.
    Killed,
    /// A fountain dried up or vanished.
    Dried,
    /// The hero is about to take `$value` points of damage, which the step `Soften` lessens.
    IncomingDamage,
    /// The hero took `$value` points of damage, and lived.
    Damaged,
    Gained(Id<IntrinsicDef>),
}
