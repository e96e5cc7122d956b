//! One piece of a turn's work, what it is about, and what it may disturb.

use bevy::prelude::*;

use super::rule_context::RuleContext;
use crate::{
    game::{
        events::Movement,
        world::{MagicEstimate, Uid},
    },
    rules::{
        Id, Stat, Tone,
        defs::{EngineRule, Outcome, RuleDef},
        eval::Effect,
        script::Script,
    },
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Task {
    Run(Script, RuleContext),
    Apply(Effect, Tone, RuleContext),
    /// The player's new estimate that a fountain is magic.
    SetMagicEstimate(Uid, MagicEstimate),
    /// An outcome has come up at a fountain, and counts in the game's `LuckRecord`.
    CountLuck(Id<Outcome>),
    /// The hero steps on to this square.
    Arrive(IVec2),
    /// The hero comes to this square by a jump or a teleport.
    Land(IVec2, Movement),
    /// This creature falls in, if it is now over water and cannot stay afloat.
    MeetGround(Uid),
    Stow(Uid),
    Strike(Uid),
    Rouse(Uid),
    Slay(Uid),
    /// It dies, at no one's hand that counts.
    Perish(Uid),
    Drown(Uid),
    SpendTurn,
    /// Plays rounds until the hero can act; counts them, in case that is never.
    Round(u32),
    EndRound,
    /// Their moves, the last first.
    MonstersAct(Vec<Uid>),
    MonsterAttacks(Uid, usize),
    /// The first attacks the second.
    Brawl(Uid, Uid),
}

impl Task {
    pub(crate) fn rule(rule: Id<RuleDef>, context: RuleContext) -> Self {
        Self::Run(Script::Rule(rule), context)
    }

    pub(crate) fn engine_rule(rule: EngineRule, context: RuleContext) -> Self {
        Self::rule(rule.id(), context)
    }

    pub(crate) fn effect(effect: Effect, context: RuleContext) -> Self {
        Self::Apply(effect, Tone::Neutral, context)
    }

    /// The most that it can change. Whatever is not listed here is taken to change anything.
    pub(crate) fn change(&self) -> ChangeExtent {
        use Effect::*;
        match self {
            Self::Run(..)
            | Self::MeetGround(_)
            | Self::CountLuck(_)
            | Self::Apply(Outcome(_) | Say(..) | Tally(..) | Show(_), ..) => ChangeExtent::Nothing,
            Self::Apply(ChangeStat(Stat::Xl, _), ..) => ChangeExtent::Anything,
            // It notes more itself, on the few turns when it finds something.
            Self::Apply(Search(..), ..) => ChangeExtent::Routine,
            Self::Apply(
                ChangeStat(..) | Train(..) | SetCounter(..) | Damage { .. } | Hurt(_) | Touch,
                ..,
            )
            | Self::SetMagicEstimate(..)
            | Self::Arrive(_)
            | Self::Land(..)
            | Self::Strike(_)
            | Self::Rouse(_)
            | Self::SpendTurn
            | Self::Round(_)
            | Self::EndRound
            | Self::MonstersAct(_)
            | Self::MonsterAttacks(..)
            | Self::Brawl(..) => ChangeExtent::Routine,
            Self::Apply(
                SetFountain(..)
                | Become(_)
                | Vanish
                | Flood(_)
                | Summon(_)
                | Frighten { .. }
                | Detect { .. },
                ..,
            ) => ChangeExtent::Scenery,
            _ => ChangeExtent::Anything,
        }
    }

    /// Whether it may start an animation, before which the watcher must be up to date.
    pub(super) fn may_animate(&self) -> bool {
        match self {
            Self::Apply(effect, ..) => effect.may_animate(),
            Self::Slay(_)
            | Self::Perish(_)
            | Self::Brawl(..)
            | Self::Drown(_)
            | Self::SpendTurn => true,
            Self::MonsterAttacks(..) | Self::Strike(_) => true,
            _ => false,
        }
    }
}

/// How much may have changed since the game was last settled. Each includes those before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ChangeExtent {
    #[default]
    Nothing,
    /// Where creatures are and how they fare; but no item, feature or source of an intrinsic.
    Routine,
    /// The level and what is on it; but nothing that the hero has.
    Scenery,
    Anything,
}
