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

/// On a feature that has been neither found nor set off.
#[derive(Component, Debug, Clone, PartialEq, Reflect)]
#[reflect(Component)]
pub(crate) struct Hidden;

/// The chance that a fountain is magic, for all that the player knows, unless it cannot be weighed.
#[derive(Component, Debug, Clone, PartialEq, Reflect)]
#[reflect(opaque, Debug, Component)]
pub(crate) struct MagicEstimate(pub Option<Chance>);

impl Default for MagicEstimate {
    fn default() -> Self {
        Self(Some(Chance::default()))
    }
}
