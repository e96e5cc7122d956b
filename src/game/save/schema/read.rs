//! Reads the body of a save or a replay, and migrates it if it is in an older format.

use super::{
    migrate_format_1::{FormatOneReplay, FormatOneSave},
    save_and_replay::{ReplayFile, SaveFile},
    stored::Stored,
};
use crate::game::save::{envelope::Envelope, error::SaveError};

pub(crate) fn read_save(envelope: &Envelope) -> Result<SaveFile, SaveError> {
    let file = match envelope.format {
        ..=1 => envelope.body::<FormatOneSave>()?.migrate(),
        _ => SaveFile::restore(envelope.body()?),
    };
    let flaw = match (file.game.has_one_whole_hero(), file.game.has_whole_levels()) {
        (false, _) => "it does not hold one whole hero",
        (_, false) => "a level's map is incomplete",
        _ => return Ok(file),
    };
    Err(SaveError::Damaged(flaw.to_owned()))
}

pub(crate) fn read_replay(envelope: &Envelope) -> Result<ReplayFile, SaveError> {
    Ok(match envelope.format {
        ..=1 => envelope.body::<FormatOneReplay>()?.migrate(),
        _ => ReplayFile::restore(envelope.body()?),
    })
}
