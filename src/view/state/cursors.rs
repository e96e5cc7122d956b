//! Which squares the player is pointing at or looking at.

use bevy::prelude::*;

use crate::game::Action;

/// The square under the keyboard's look cursor.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct LookCursor(pub Option<IVec2>);

/// Whether the camera is drawn back to show the whole floor.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct FloorMap(pub bool);

/// What the game wants a square for, while it waits for one.
#[derive(Resource, Default)]
pub(crate) struct SquarePrompt(pub Option<WantedSquare>);

/// A square that the player is to pick.
pub(crate) struct WantedSquare {
    /// The squares that the game would take. An empty list means any.
    pub options: Vec<IVec2>,
    /// The action that is being aimed, unless a rule under way is asking.
    pub aimed: Option<Action>,
}

/// The square under the pointer. It clears when a key is pressed, until the pointer moves again.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct PointedSquare(pub Option<IVec2>);

/// The squares that a ray would cross, while the player chooses its direction.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct AimedPath(pub Vec<IVec2>);

/// What the player last pressed with. A finger is given larger targets.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum PointerKind {
    #[default]
    Mouse,
    Finger,
}
