//! What a save and a replay hold, in the present format.

use super::{macros::schema, stored::Stored};
use crate::game::{new_game::NewGame, recording::Recording, save::snapshot::Snapshot};

/// The body of a save.
pub(crate) struct SaveFile {
    pub packs: Vec<String>,
    pub game: Snapshot,
    pub recording: Recording,
    pub digest: u32,
}

/// The body of a replay.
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
