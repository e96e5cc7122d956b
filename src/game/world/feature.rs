//! Features: whatever is fixed to a square.

use bevy::prelude::*;

use crate::rules::{Id, defs::FeatureDef, odds::Chance};

/// A fixture on a square, such as a fountain, a dry basin or a torch.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[non_exhaustive]
pub struct Feature {
    /// What it is.
    pub kind: Id<FeatureDef>,
}

/// Marks a feature, such as a trap, that has been neither found nor set off.
#[derive(Component, Debug, Clone, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Hidden;

/// The player's estimate of the chance that a fountain is magic. `None` if it cannot be calculated.
#[derive(Component, Debug, Clone, PartialEq, Reflect)]
#[reflect(opaque, Debug, Component)]
pub(crate) struct MagicEstimate(pub Option<Chance>);

impl Default for MagicEstimate {
    fn default() -> Self {
        Self(Some(Chance::default()))
    }
}
