//! What a save, a replay and an entry of the history hold, in the current format.

use super::{macros::schema, stored::Stored};
use crate::game::{
    new_game::NewGame,
    recording::{Memoir, Recording, Story, Take},
    save::snapshot::Snapshot,
};

/// The contents of a save file, inside its `Envelope`.
pub(crate) struct SaveFile {
    pub packs: Vec<String>,
    pub game: Snapshot,
    pub recording: Recording,
    pub digest: u32,
    pub memoir: Memoir,
}

/// The contents of a replay file, inside its `Envelope`.
pub(crate) struct ReplayFile {
    pub setup: NewGame,
    pub recording: Recording,
    pub film: Vec<Take>,
}

/// One entry of the history.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct RunRecord {
    /// When it was last played, in seconds from 1970.
    pub played_at: u64,
    pub story: Story,
}

schema! {
    struct SaveFile {
        "packs" => packs: Vec<String>,
        "game" => game: Snapshot,
        "journal" => recording: Recording,
        "digest" => digest: u32;
        optional "memoir" => memoir: Memoir
    }
    struct ReplayFile {
        "setup" => setup: NewGame,
        "journal" => recording: Recording;
        optional "film" => film: Vec<Take>
    }
    struct RunRecord { "played_at" => played_at: u64, "story" => story: Story }
}
