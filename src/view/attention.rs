//! Whether the player is attending to the window, which rests and is quiet when they are not.

use bevy::{
    prelude::*,
    window::{WindowFocused, WindowOccluded},
};

use crate::platform::IS_A_DESKTOP;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Attention>().add_systems(PreUpdate, follow_the_window);
}

/// What the desktop has said of the window.
#[derive(Resource, Default)]
pub(crate) struct Attention {
    /// With no window manager, a window in full use may never be given the focus.
    pub has_had_focus: bool,
    is_focused: bool,
    pub is_covered: bool,
}

impl Attention {
    pub(crate) fn is_elsewhere(&self) -> bool {
        self.has_had_focus && !self.is_focused
    }
}

pub(super) fn follow_the_window(
    mut focus: MessageReader<WindowFocused>,
    mut occlusion: MessageReader<WindowOccluded>,
    mut attention: ResMut<Attention>,
) {
    // On a page, the game plays on while the editor beside it has the focus.
    for change in focus.read().filter(|_| IS_A_DESKTOP) {
        attention.is_focused = change.focused;
        attention.has_had_focus |= change.focused;
    }
    if let Some(change) = occlusion.read().last() {
        attention.is_covered = change.occluded;
    }
}
