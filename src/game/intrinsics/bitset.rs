//! The `Intrinsics` component: the intrinsics that the hero has at this moment.

use std::sync::Arc;

use bevy::prelude::*;
use fixedbitset::FixedBitSet;

use crate::rules::{
    Id,
    defs::{Ability, IntrinsicDef, IntrinsicSource},
};

/// The hero's current intrinsics (properties such as fire resistance), as a bitset.
///
/// Derived from their sources, and never saved.
#[derive(Component, Debug, Clone, Default, PartialEq, Reflect)]
#[reflect(opaque, Debug, Component)]
pub struct Intrinsics {
    pub(crate) bits: Arc<FixedBitSet>,
    pub(crate) innate: Arc<FixedBitSet>,
    pub(crate) abilities: Arc<[Ability]>,
    pub(crate) held: Arc<[(Id<IntrinsicDef>, IntrinsicSource)]>,
}

impl Intrinsics {
    /// Whether any source gives the hero this intrinsic.
    pub fn has(&self, intrinsic: impl Into<Id<IntrinsicDef>>) -> bool {
        self.bits.contains(intrinsic.into().index())
    }

    pub(crate) fn bits(&self) -> &Arc<FixedBitSet> {
        &self.bits
    }

    pub(crate) fn innate(&self) -> &Arc<FixedBitSet> {
        &self.innate
    }

    pub(crate) fn abilities(&self) -> &[Ability] {
        &self.abilities
    }

    pub(crate) fn can(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }

    /// Each intrinsic held, with its longest lasting source.
    pub(crate) fn held(&self) -> &[(Id<IntrinsicDef>, IntrinsicSource)] {
        &self.held
    }
}
