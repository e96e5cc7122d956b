//! The Hall's controls.

use super::action::Action;
use crate::rules::{
    Id, Magic, Setting,
    defs::{DemoDef, IntrinsicDef, MonsterDef, Outcome, Trigger},
};

/// A control of the Hall. None takes a turn, except that a forced action takes its own.
/// A Descent heeds none but the naming of the fruit.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Control {
    /// Change the situation.
    Set(Setting),
    /// Put the Amulet in the pack, or take it away.
    Amulet(bool),
    /// Call a monster to a free square near the hero.
    Summon(Id<MonsterDef>),
    /// Take away an intrinsic that is the hero's own, for good or for a time.
    Revoke(Id<IntrinsicDef>),
    /// Restore hit points, food and attributes.
    Heal,
    /// Put every fountain back, and drain the floods.
    Refill(Magic),
    /// Quaff, dip or use, with the dice steered to an outcome.
    Force(Action, Id<Outcome>),
    /// Do the verb to whatever the situation set out, steered to an outcome and little else.
    #[doc(hidden)]
    ForceInSituation(Trigger, Id<Outcome>),
    /// Do what the hero does at this place in a demo.
    #[doc(hidden)]
    PlayDemoStep(Id<DemoDef>, usize),
    /// Begin again.
    Restart,
}
