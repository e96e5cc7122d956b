//! `Task`: one piece of a turn's work, and how much of the game it may change.

use bevy::prelude::*;

use super::{paused_rule::PausedRule, rule_context::RuleContext};
use crate::{
    game::{
        events::Movement,
        world::{MagicEstimate, Uid},
    },
    rules::{
        Id, Stat, Tone,
        defs::{EngineRule, Holder, Outcome, Report, RuleDef},
        eval::Effect,
        script_id::ScriptId,
    },
};

/// One queued piece of a turn's work, such as running a rule or making one monster's attack.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Task {
    /// Evaluates a script's steps, and queues the effects that they give.
    Run(ScriptId, RuleContext),
    /// Applies one effect.
    Apply(Effect, Tone, RuleContext),
    /// Puts a rule's question to the player. It stays on the agenda until that is answered.
    Ask(Box<PausedRule>),
    /// Runs a reaction, which comes at the end of a chain of this many.
    React(ScriptId, RuleContext, u8),
    /// Marks the end of all that a reaction led to at once.
    EndReaction,
    /// Runs a reaction to the damage that is about to land, unless none is left.
    MeetDamage(ScriptId, RuleContext),
    /// The hero takes what those reactions have left of some damage, from this cause.
    LandDamage(i64, String, RuleContext),
    /// This monster has run its `Die` steps, and dies unless they healed it.
    Fall(Uid, Death),
    /// This dead monster leaves the game, now that nothing more needs to read it.
    Remove(Uid, Death),
    /// Stores the player's new estimate of the chance that this fountain is magic.
    SetMagicEstimate(Uid, MagicEstimate),
    /// Counts an outcome that came up at a fountain in the game's `FountainRecord`.
    CountOutcome(Id<Outcome>),
    /// The hero walks on to this square.
    Arrive(IVec2),
    /// The hero comes to this square by a jump or a teleport.
    Land(IVec2, Movement),
    /// This creature meets whatever its square does to it, such as water or a trap.
    MeetGround(Uid),
    /// Puts this item in the hero's inventory, or at their feet if there is no room.
    Stow(Uid),
    /// Hands the hero this new item, once its `Generate` steps have run, with the report of the step that found it.
    Present(Uid, Report, Tone, RuleContext),
    /// The hero attacks this monster.
    Strike(Uid),
    /// This monster has been attacked, so it wakes and turns hostile.
    Rouse(Uid),
    /// This monster dies, and the hero is credited with the kill.
    Slay(Uid),
    /// This monster dies, and the hero is not credited with the kill.
    Perish(Uid),
    /// This monster drowns.
    Drown(Uid),
    /// Takes the cost of one action from the hero's energy, and starts the rounds that follow.
    SpendTurn,
    /// Plays rounds until the hero can act. Holds the count so far, in case the hero never can.
    Round(u32),
    /// Advances the clock, heals monsters, counts down timers and runs the rules for each turn.
    EndRound,
    /// Moves the monsters still to move this round, which are listed in reverse order.
    MonstersAct(Vec<Uid>),
    /// This monster attacks the hero, using the attack at this index in its definition.
    MonsterAttacks(Uid, usize),
    /// The first monster attacks the second.
    Brawl(Uid, Uid),
}

/// How a monster came to die.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Death {
    /// The hero is credited with the kill.
    Slain,
    Perished,
    Drowned,
}

impl Task {
    /// Whether it belongs to a rule that is under way. Reactions wait until none does.
    pub(super) fn is_part_of_a_rule(&self) -> bool {
        use Task::*;
        matches!(
            self,
            Run(..)
                | Apply(..)
                | Ask(_)
                | EndReaction
                | MeetDamage(..)
                | LandDamage(..)
                | Stow(_)
                | Present(..)
                | Fall(..)
                | Remove(..)
        )
    }

    pub(crate) fn rule(rule: Id<RuleDef>, context: RuleContext) -> Self {
        Self::Run(ScriptId::Rule(rule), context)
    }

    pub(crate) fn engine_rule(rule: EngineRule, context: RuleContext) -> Self {
        Self::rule(rule.id(), context)
    }

    pub(crate) fn effect(effect: Effect, context: RuleContext) -> Self {
        Self::Apply(effect, Tone::Neutral, context)
    }

    /// The most that this task can change. A task not listed here is assumed to change anything.
    pub(crate) fn change(&self) -> ChangeExtent {
        use Effect::*;
        match self {
            Self::Apply(Add { expected, .. }, tone, context) => {
                Self::Apply(Effect::clone(expected), *tone, *context).change()
            }
            Self::Run(..)
            | Self::MeetGround(_)
            | Self::React(..)
            | Self::EndReaction
            | Self::MeetDamage(..)
            | Self::CountOutcome(_)
            | Self::Apply(Outcome(_) | Say(..) | Tally(..) | Show(_) | Soften(_), ..) => {
                ChangeExtent::Nothing
            }
            Self::Apply(ChangeStat(Stat::Xl, _), ..) => ChangeExtent::Anything,
            // A search records a larger change itself, on the few turns when it finds something.
            Self::Apply(Search(..), ..) => ChangeExtent::Routine,
            Self::Apply(
                ChangeStat(..) | Train(..) | SetCounter(..) | Damage { .. } | Hurt(_) | Touch,
                ..,
            )
            | Self::LandDamage(..)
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
                | SetCounterOf(Holder::Feature | Holder::Floor | Holder::Game | Holder::Foe, ..)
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

    /// Whether a change must be settled before this task. Most that say so may start an animation.
    pub(super) fn needs_settling_first(&self, change: ChangeExtent) -> bool {
        match self {
            // The last round may have left the hero helpless.
            Self::Round(_) => change == ChangeExtent::Anything,
            Self::Apply(effect, ..) => effect.may_animate(),
            Self::Slay(_)
            | Self::Perish(_)
            | Self::Brawl(..)
            | Self::Drown(_)
            | Self::Present(..)
            | Self::Ask(_)
            | Self::EndReaction
            | Self::MeetDamage(..)
            | Self::LandDamage(..)
            | Self::Fall(..)
            | Self::Remove(..)
            | Self::SpendTurn => true,
            Self::MonsterAttacks(..) | Self::Strike(_) => true,
            _ => false,
        }
    }
}

/// How much of the game may have changed since derived state was last updated. Each includes those before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ChangeExtent {
    #[default]
    Nothing,
    /// Creatures' positions and stats, but no item, feature or source of an intrinsic.
    Routine,
    /// The level and what is on it, but nothing that the hero has.
    Scenery,
    Anything,
}
