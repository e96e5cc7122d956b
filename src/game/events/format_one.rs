//! How a replay from the first release is told apart.

use bevy::prelude::*;

/// Marks that a replay in file format 1 is playing, so outcomes are counted and paths chosen as they were then.
///
/// The replay's digest covers the `FountainRecord`, which format 1 counted as if the hero always survived.
#[derive(Resource)]
pub(crate) struct FormatOneReplaying;
