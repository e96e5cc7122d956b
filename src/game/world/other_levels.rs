//! The levels that the hero has left.

use bevy::prelude::*;

use super::{map::Map, memory::MapMemory};

/// The maps of the levels that the hero has left. Their entities are `Disabled`, so no query finds them.
#[derive(Resource, Debug, Clone, Default)]
pub(crate) struct OtherLevels(pub Vec<(Map, MapMemory)>);
