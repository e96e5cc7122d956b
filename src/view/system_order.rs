//! The order in which the view's systems run.

use bevy::prelude::*;

/// The steps of a frame, in order. The game's own systems run between `Decide` and `Present`.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ViewSystems {
    /// Queue key presses, and read what has been typed.
    ReadInput,
    /// Finish any animation that a press interrupts.
    Hurry,
    /// Turn one press into an intent, and that into actions.
    Decide,
    /// Present the game's events that are due.
    Present,
    /// Bring the view's own state in line with what was presented.
    Follow,
    /// List what should be heard, and mix it.
    Listen,
    /// Work out this moment of each animation.
    Animate,
    /// Aim the camera and sum the light, that of animations included.
    Light,
    /// List the world's sprites, and rebuild the panels.
    Draw,
    /// Hand the sprites to the renderer.
    Paint,
}
