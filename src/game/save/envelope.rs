//! What wraps a save or a replay: its kind, its format's version, and a checksum.

use std::io;

use ron::{ser::PrettyConfig, value::RawValue};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::disk::WriteError;
use crate::rules::{Faults, Packs, Rules, text::decode};

const FORMAT: u32 = 2;

/// Why a save or a replay cannot be used. The file is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It could not be read.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// A file that goes with it could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// It is cut short, or has been altered.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// It is in this later format.
    #[error(
        "it is in format {0}, and this Scrywell reads up to {FORMAT}; it needs a newer Scrywell"
    )]
    Newer(u32),
    /// It is a replay where a save was wanted, or the other way round.
    #[error("it is a {0}, not a {1}")]
    WrongKind(String, &'static str),
    /// A pack that it needs cannot be found.
    #[error(
        "it needs a pack that is missing, `{0}`; put it in the mods folder, or give its folder with --mod"
    )]
    MissingPack(String),
    /// Its packs no longer load.
    #[error("its rules no longer load:\n{0}")]
    BrokenRules(Faults),
    /// Another copy of the game has it open.
    #[error("another running copy of the game is playing it")]
    InUse,
}

/// All that a later format is sure to share with this one.
#[derive(Deserialize)]
struct Label {
    scrywell: String,
    format: u32,
}

#[derive(Deserialize)]
struct Contents {
    checksum: u32,
    body: Box<RawValue>,
}

/// Blind to spacing, so that line ends can change.
pub(super) fn checksum(text: &str) -> u32 {
    let marks: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    crc32fast::hash(&marks)
}

pub(super) fn to_text(value: &impl Serialize) -> String {
    let style = PrettyConfig::new().depth_limit(3).indentor(" ").new_line("\n").separator("");
    ron::ser::to_string_pretty(value, style).expect("a game is plain data")
}

pub(super) fn seal(kind: &str, body: &impl Serialize) -> String {
    let body = to_text(body);
    format!(
        "(scrywell: \"{kind}\", format: {FORMAT}, checksum: {}, body: {body})\n",
        checksum(&body)
    )
}

pub(super) fn open<T: DeserializeOwned>(kind: &'static str, bytes: &[u8]) -> Result<T, SaveError> {
    let damaged = |error: ron::error::SpannedError| SaveError::Damaged(format!("at {error}"));
    let (text, _) = decode(bytes);
    if text.trim().is_empty() {
        return Err(SaveError::Damaged("the file is empty".to_owned()));
    }
    let label: Label = ron::from_str(&text).map_err(damaged)?;
    if label.scrywell != kind {
        return Err(SaveError::WrongKind(label.scrywell.escape_debug().collect(), kind));
    }
    if label.format > FORMAT {
        return Err(SaveError::Newer(label.format));
    }
    let contents: Contents = ron::from_str(&text).map_err(damaged)?;
    if checksum(contents.body.get_ron()) != contents.checksum {
        return Err(SaveError::Damaged("its checksum does not match".to_owned()));
    }
    contents.body.into_rust().map_err(damaged)
}

pub(super) fn rules_for(base: &Packs, chosen: &[String]) -> Result<(Rules, Packs), SaveError> {
    let packs = base.recorded(chosen).map_err(SaveError::MissingPack)?;
    Ok((Rules::load(&packs).map_err(SaveError::BrokenRules)?, packs))
}
