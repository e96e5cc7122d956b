//! The controls of the Hall, which is the sandbox mode.

use bevy::prelude::*;

use super::action::Action;
use crate::rules::{
    Id, Magic, Setting, Situation, Verb,
    defs::{DemoDef, IntrinsicDef, MonsterDef, Outcome, Trigger},
};

/// A sandbox command, such as healing the hero or forcing an outcome.
///
/// None takes a turn, except that a forced action takes its own.
/// A Descent (the game that can be won) ignores them all, except setting the name of the fruit.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Control {
    /// Change one setting of the game, such as the hero's Luck or the depth.
    Set(Setting),
    /// Put the Amulet in the inventory, or take it away.
    Amulet(bool),
    /// Spawn a monster on a free square near the hero.
    Summon(Id<MonsterDef>),
    /// Take away a permanent or timed intrinsic, but not one that an item or a form gives.
    Revoke(Id<IntrinsicDef>),
    /// End a polymorph.
    Revert,
    /// Restore hit points, food and attributes.
    Heal,
    /// Put every fountain back, and drain the floods.
    Refill(Magic),
    /// Put back the fountain whose dry basin is on this square.
    RefillAt(IVec2),
    /// Refill the dry fountains, drain the floods, put the level's own monsters back, and mend the hero.
    Tidy,
    /// Make this outcome of a verb happen, supplying whatever the situation names and the outcome needs.
    /// Unless it is for real (`true`), it is a show, whose harm lasts only until the next action.
    #[doc(hidden)]
    Stage(Verb, Situation, Id<Outcome>, bool),
    /// Supply what the situation names, and do the verb with honest dice.
    #[doc(hidden)]
    Try(Option<Verb>, Situation),
    /// End any show. If for real (`true`), its harm stays and what it summoned attacks.
    #[doc(hidden)]
    EndShow(bool),
    /// Quaff, dip or use, with the dice steered to an outcome.
    Force(Action, Id<Outcome>),
    /// Run the verb or hook on the item or feature that the settings made, steered to an outcome and little else.
    #[doc(hidden)]
    ForceInSituation(Trigger, Id<Outcome>),
    /// Play the action at this index in a demo.
    #[doc(hidden)]
    PlayDemoStep(Id<DemoDef>, usize),
    /// Restart the game.
    Restart,
}
