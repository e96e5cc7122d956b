//! A monster's components. `game::monster` has the systems that change them.

use bevy::prelude::*;

use super::clock::{Clock, Energy};
use crate::rules::{Id, defs::MonsterDef};

/// A monster's kind and level.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[require(Energy)]
#[non_exhaustive]
pub struct Monster {
    /// What it is.
    pub kind: Id<MonsterDef>,
    /// Its level, which rises with depth and with the hero's.
    pub level: i64,
}

/// A monster's AI state, such as whether it is hostile, asleep, tame or fleeing.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[non_exhaustive]
pub struct Mind {
    /// Whether it attacks the hero.
    pub hostile: bool,
    /// Whether it sleeps.
    pub asleep: bool,
    /// Whether it is the hero's pet.
    pub tame: bool,
    /// Whether it lies in wait, unseen or in disguise.
    pub hidden: bool,
    /// The turns for which it will go on fleeing.
    pub fleeing: i64,
    /// Whether it was peaceful until the hero attacked it.
    pub(crate) wronged: bool,
    /// Where it last knew the hero to be.
    pub(crate) quarry: Option<IVec2>,
}

/// Marks a monster whose position the hero knows for a time, through detection or touch.
#[derive(Component, Debug, Clone, Copy, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Sensed {
    /// The last turn on which it is known.
    pub until: i64,
    /// Whether its class is known. Detection gives its class; a bump or a blow gives only its presence.
    pub class: bool,
}

impl Sensed {
    pub(crate) fn by_touch(clock: &Clock, already: Option<&Self>) -> Self {
        let felt = Self { until: clock.turn + 1, class: false };
        already.copied().filter(|sensed| sensed.until >= felt.until).unwrap_or(felt)
    }
}

/// Marks a monster that has hold of the hero.
#[derive(Component, Debug, Clone, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Holding;
