//! What a save and a replay hold, in the current format.

use super::{macros::schema, stored::Stored};
use crate::game::{new_game::NewGame, recording::Recording, save::snapshot::Snapshot};

/// The contents of a save file, inside its `Envelope`.
pub(crate) struct SaveFile {
    pub packs: Vec<String>,
    pub game: Snapshot,
    pub recording: Recording,
    pub digest: u32,
}

/// The contents of a replay file, inside its `Envelope`.
pub(crate) struct ReplayFile {
    pub setup: NewGame,
    pub recording: Recording,
}

schema! {
    struct SaveFile {
        "packs" => packs: Vec<String>,
        "game" => game: Snapshot,
        "journal" => recording: Recording,
        "digest" => digest: u32,
    }
    struct ReplayFile { "setup" => setup: NewGame, "journal" => recording: Recording }
}
