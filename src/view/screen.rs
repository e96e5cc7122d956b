//! `Screen`: which of its four uses the window is being put to.

use bevy::prelude::*;

/// What the window is showing. `view::screens` has what each does, and `GoTo` moves between them.
#[derive(States, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Reflect)]
pub(crate) enum Screen {
    /// The title menu, over the Hall.
    Title,
    /// The Hall or a Descent. An app that embeds the game begins here.
    #[default]
    Play,
    /// Scenes that play by themselves.
    Gallery,
    /// A recorded Descent.
    Replay,
}

impl Screen {
    /// Whether the game plays by itself, so that keys and clicks do not act in it.
    pub(crate) fn is_watched(self) -> bool {
        matches!(self, Self::Gallery | Self::Replay)
    }
}

/// Exists while the idle title is playing the Gallery's reel. Any press, or a move of the pointer, ends that.
#[derive(Resource)]
pub(crate) struct IdleReel;
