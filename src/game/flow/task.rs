//! One piece of a turn's work, what it is about, and what it may disturb.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    game::{
        action::Direction,
        world::{Suspicion, Uid},
    },
    rules::{
        Id, Stat, Tone,
        defs::{Choice, EngineRule, Outcome, RuleDef},
        eval::Effect,
        script::Script,
    },
};

/// What a rule is about.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Context {
    pub item: Option<Uid>,
    pub with: Option<Uid>,
    pub feature: Option<Uid>,
    pub foe: Option<Uid>,
    pub sought: Option<char>,
    pub choice: Option<Id<Choice>>,
    pub direction: Option<Direction>,
    /// What the rule reads as `$value`.
    pub value: Option<i64>,
    /// A foe that dies of this was not killed by the hero.
    pub blameless: bool,
    /// Where the feature or foe was, which outlasts them.
    pub source: Option<IVec2>,
    /// Only the rule that the player set going records outcomes.
    pub wagered: bool,
    /// A rule run for each of many things shows no animations.
    pub quiet: bool,
}

impl Context {
    pub fn foe(foe: Uid, at: IVec2) -> Self {
        Self { foe: Some(foe), source: Some(at), ..default() }
    }

    pub fn in_passing(item: Uid) -> Self {
        Self { item: Some(item), quiet: true, ..default() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Task {
    Run(Script, Context),
    Apply(Effect, Tone, Context),
    /// The player's new estimate that a fountain is magic.
    Suspect(Uid, Suspicion),
    /// An outcome has come up at a fountain, and counts in the game's `Fortune`.
    CountLuck(Id<Outcome>),
    Arrive(IVec2),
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
    pub fn rule(rule: Id<RuleDef>, context: Context) -> Self {
        Self::Run(Script::Rule(rule), context)
    }

    pub fn hook(hook: EngineRule, context: Context) -> Self {
        Self::rule(hook.id(), context)
    }

    pub fn effect(effect: Effect, context: Context) -> Self {
        Self::Apply(effect, Tone::Neutral, context)
    }

    /// The most that it can change. Whatever is not listed here is taken to change anything.
    pub(super) fn change(&self) -> Change {
        use Effect::*;
        match self {
            Self::Run(..)
            | Self::CountLuck(_)
            | Self::Apply(Outcome(_) | Say(..) | Tally(..) | Show(_), ..) => Change::Nothing,
            Self::Apply(ChangeStat(Stat::Xl, _), ..) => Change::Anything,
            // It notes more itself, on the few turns when it finds something.
            Self::Apply(Search(..), ..) => Change::Routine,
            Self::Apply(
                ChangeStat(..) | Train(..) | SetCounter(..) | Damage { .. } | Hurt(_) | Touch,
                ..,
            )
            | Self::Suspect(..)
            | Self::Arrive(_)
            | Self::Strike(_)
            | Self::Rouse(_)
            | Self::SpendTurn
            | Self::Round(_)
            | Self::EndRound
            | Self::MonstersAct(_)
            | Self::MonsterAttacks(..)
            | Self::Brawl(..) => Change::Routine,
            Self::Apply(
                SetFountain(..)
                | Become(_)
                | Vanish
                | Flood(_)
                | Summon(_)
                | Frighten { .. }
                | Detect { .. },
                ..,
            ) => Change::Scenery,
            _ => Change::Anything,
        }
    }

    /// Whether it may start an animation, before which the watcher must be up to date.
    pub(super) fn is_staged(&self) -> bool {
        match self {
            Self::Apply(effect, ..) => effect.is_staged(),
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

/// The context and tone of the effect being applied.
#[derive(Resource, Debug, Default, Deref)]
pub(crate) struct Focus {
    #[deref]
    pub context: Context,
    pub tone: Tone,
}

/// How much may have changed since the game was last settled. Each includes those before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    #[default]
    Nothing,
    /// Where creatures are and how they fare; but no item, feature or source of an intrinsic.
    Routine,
    /// The level and what is on it; but nothing that the hero has.
    Scenery,
    Anything,
}
