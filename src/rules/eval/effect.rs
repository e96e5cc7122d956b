//! `Effect`: the output of a rule.

use bevy::math::IVec2;

use super::facts::Facts;
use crate::rules::{
    defs::{
        AnimationDef, Attribute, CounterDef, DetectionKind, Expr, FeatureDef, Flood, FountainFlag,
        FrightenTarget, Holder, IntrinsicDef, ItemDef, ItemField, ItemRole, MonsterDef, Outcome,
        PlaceAt, Placed, Report, RuleDef, STAT_LIMIT, Stat, TagDef, Tone,
    },
    id::Id,
    rule_set::Rules,
};

/// One change that a rule asks the game to make, with its dice already rolled.
///
/// Most variants match the `Step` of the same name, which `docs/rules-reference.md` describes.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Effect {
    Outcome(Id<Outcome>),
    Say(String, Tone),
    Show(Id<AnimationDef>),
    Tally(String, i64),

    ChangeStat(Stat, i64),
    Damage {
        amount: i64,
        cause: String,
    },
    /// Takes this much off the damage that is about to land.
    Soften(i64),
    Die {
        cause: String,
    },
    Win {
        cause: String,
    },
    Lose {
        attribute: Attribute,
        amount: i64,
        cause: String,
    },
    Raise(i64),
    Improve(Attribute),
    Restore,
    /// Exercises (+1) or abuses (−1) an attribute.
    Train(Attribute, i64),
    /// Gives an intrinsic for some turns, or permanently if `None`.
    Grant(Id<IntrinsicDef>, Option<i64>),
    /// Silences the next gain of this intrinsic, because the rule gives its own message.
    SilenceNextGain(Id<IntrinsicDef>),
    /// Sets one of the hero's counters.
    SetCounter(Id<CounterDef>, i64),
    SetCounterOf(Holder, Id<CounterDef>, i64),
    /// Adds to a counter, or to an item's field, that other steps may have changed since the rule read it.
    Add {
        by: i64,
        /// What it comes to if they have not.
        expected: Box<Effect>,
    },
    /// Has the later effects of the rule act on the item at this place in the inventory, or on the rule's own again.
    PickItem(ItemRole, Option<usize>),
    /// Has them centre on the square that is this far from the hero.
    AimAt(IVec2),
    Place(Placing),
    Toss,
    Provoke,
    ChangeFoeHp(i64),
    Polymorph {
        into: Option<Id<MonsterDef>>,
        choose: bool,
        report: Report,
    },
    Revert,
    Teleport {
        choose: bool,
        report: Report,
    },
    Jump(Expr, Report),
    Search(Expr, Report),
    Survey((u8, u8), Report),
    Beam(Beam),
    Equip,
    Take,
    OneCarried(Expr, Id<RuleDef>, Report),
    Touch,
    Lull,
    FoeBecomes(Id<MonsterDef>),
    Cure(Id<IntrinsicDef>),
    Revoke(Id<IntrinsicDef>),
    Enlighten,
    Wish,
    ClimbOut {
        cause: String,
    },

    SetItem(ItemRole, ItemField, i64),
    Give(Id<ItemDef>),
    Transform(Id<ItemDef>),
    Find(Id<TagDef>, Report),
    EachCarried(Id<RuleDef>),

    SetFountain(FountainFlag, bool),
    Become(Id<FeatureDef>),
    Vanish,
    Flood(Flood),

    Summon(Summons),
    Dismiss(Report),
    Detect {
        what: DetectionKind,
        turns: i64,
        report: Report,
    },
    Scry {
        turns: i64,
        report: Report,
    },
    Divine(Id<FeatureDef>, Report),
    Frighten {
        who: FrightenTarget,
        turns: i64,
        report: Report,
    },
    Anger(Id<TagDef>, Report),
    Hurt(i64),
    Steal(Report),
    TeleportFoe(Report),
    FoeLeaves(Report),
}

impl Effect {
    /// Whether it is a message or an animation, and changes nothing.
    pub(crate) fn is_only_shown(&self) -> bool {
        matches!(self, Self::Say(..) | Self::Show(_))
    }

    /// Whether leaving it out would leave the game as it is.
    pub(crate) fn changes_nothing(&self) -> bool {
        self.is_only_shown() || matches!(self, Self::PickItem(..) | Self::AimAt(_))
    }

    /// Whether it may change a counter or an item, or run steps that do, in a way that its own rule does not see.
    pub(super) fn may_change_things_unseen(&self) -> bool {
        use Effect::*;
        match self {
            Show(_) => false,
            Search(_, report) => report.otherwise.is_some(),
            // These can bring an intrinsic, and so its `Gain` steps.
            ChangeStat(Stat::Xl, _) | SetItem(_, ItemField::Invoked, _) => true,
            _ => self.may_animate(),
        }
    }

    /// For the `expected` of an `Add`: the same, but setting what `facts` hold plus `by`.
    pub(crate) fn recounted(&self, rules: &Rules, facts: &Facts, by: i64) -> Self {
        let sum = |now: i64| now.saturating_add(by).clamp(-STAT_LIMIT, STAT_LIMIT);
        let counted = |holder, id| {
            let def = &rules.counters[id];
            def.bounded(sum(facts.counter(holder, def)))
        };
        match *self {
            Self::SetCounter(id, _) => Self::SetCounter(id, counted(Holder::Hero, id)),
            Self::SetCounterOf(holder, id, _) => {
                Self::SetCounterOf(holder, id, counted(holder, id))
            }
            Self::SetItem(role, field, _) => {
                let now = facts.item(role).map_or(0, |held| held.item.get(field));
                Self::SetItem(role, field, field.bounded(sum(now)))
            }
            _ => self.clone(),
        }
    }

    /// Whether this effect may start an animation. The game derives the hero's intrinsics, and runs the `Gain`
    /// steps of new ones, before each such effect and no other.
    pub(crate) fn may_animate(&self) -> bool {
        use Effect::*;
        !matches!(
            self,
            Outcome(_)
                | Say(..)
                | Tally(..)
                | ChangeStat(..)
                | Soften(_)
                | Train(..)
                | SilenceNextGain(_)
                | SetCounter(..)
                | SetCounterOf(..)
                | Add { .. }
                | PickItem(..)
                | AimAt(_)
                | SetItem(..)
                | SetFountain(..)
        )
    }
}

/// The details of `Effect::Summon`: which monster to create, how many, and whether they are visitors or tame.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Summons {
    pub monster: Id<MonsterDef>,
    pub count: i64,
    pub visiting: bool,
    pub tame: bool,
    pub report: Report,
}

/// The details of `Effect::Beam`: a bouncing ray, fired by a wand or by the foe.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Beam {
    pub damage: i64,
    /// The rule to run if the ray hits the hero; `foe` runs on each monster hit. Both get the damage as `$value`.
    pub you: Id<RuleDef>,
    pub foe: Id<RuleDef>,
    pub show: Id<AnimationDef>,
}

/// The details of `Effect::Place`: what is put down, and on which square.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Placing {
    pub what: Placed,
    pub at: PlaceAt,
    pub offset: IVec2,
    pub report: Report,
}
