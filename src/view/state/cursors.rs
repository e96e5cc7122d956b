//! Which squares the player is pointing at or looking at.

use bevy::prelude::*;

/// The square under the keyboard's look cursor.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct LookCursor(pub Option<IVec2>);

/// Whether the camera is drawn back to show the whole floor.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct FloorMap(pub bool);

/// The squares that the game would take, while it waits for one. An empty list means any.
#[derive(Resource, Default)]
pub(crate) struct SquarePrompt(pub Option<Vec<IVec2>>);

/// The square under the pointer. It clears when a key is pressed, until the pointer moves again.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct PointedSquare(pub Option<IVec2>);

/// The squares that a ray would cross, while the player chooses its direction.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct AimedPath(pub Vec<IVec2>);
