//! Keys and clicks wait here, so that each is read against what the one before it did.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::keyboard::KeyPress;
use crate::view::{intent::Intent, playback::Playback, screen::Screen};

/// A key press or a click that has yet to be carried out.
pub(crate) enum QueuedPress {
    /// What a key means depends on what is open when its turn comes.
    Key(KeyPress),
    Click(Box<Intent>),
}

/// The presses that have yet to be carried out, oldest first.
#[derive(Resource, Default)]
pub(crate) struct PressQueue(pub VecDeque<QueuedPress>);

/// Any press finishes the animation that is playing.
pub(super) fn interrupt(
    screen: Res<State<Screen>>,
    presses: Res<PressQueue>,
    mut playback: ResMut<Playback>,
) {
    if !presses.0.is_empty() && !screen.is_watched() {
        playback.hurry();
    }
}

/// The intent of this frame's press, until a system takes it.
#[derive(Resource, Default)]
pub(super) struct PendingIntent(pub Option<Intent>);
