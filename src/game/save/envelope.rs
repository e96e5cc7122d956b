//! The wrapper round a save or a replay in a file: its kind, its format's version, and a checksum.

use ron::{ser::PrettyConfig, value::RawValue};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{error::SaveError, format_version::FORMAT};
use crate::rules::{Packs, Rules, text::decode};

/// A file's kind and format version: the only fields that every later format is sure to have.
#[derive(Deserialize)]
struct EnvelopeHeader {
    scrywell: String,
    format: u32,
}

/// A save or replay file with its body still unparsed, and its format version and checksum.
#[derive(Deserialize)]
pub(super) struct Envelope {
    pub format: u32,
    checksum: u32,
    body: Box<RawValue>,
}

impl Envelope {
    pub(super) fn body<T: DeserializeOwned>(&self) -> Result<T, SaveError> {
        self.body.into_rust().map_err(damaged)
    }
}

fn damaged(error: ron::error::SpannedError) -> SaveError {
    SaveError::Damaged(format!("at {error}"))
}

/// Ignores whitespace, so that a file survives a change of line endings.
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

/// Checks the kind, the version and the checksum, and leaves the body unparsed.
pub(super) fn open(kind: &'static str, bytes: &[u8]) -> Result<Envelope, SaveError> {
    let (text, _) = decode(bytes);
    if text.trim().is_empty() {
        return Err(SaveError::Damaged("the file is empty".to_owned()));
    }
    let label: EnvelopeHeader = ron::from_str(&text).map_err(damaged)?;
    if label.scrywell != kind {
        return Err(SaveError::WrongKind(label.scrywell.escape_debug().collect(), kind));
    }
    if label.format > FORMAT {
        return Err(SaveError::Newer(label.format));
    }
    let contents: Envelope = ron::from_str(&text).map_err(damaged)?;
    if checksum(contents.body.get_ron()) != contents.checksum {
        return Err(SaveError::Damaged("its checksum does not match".to_owned()));
    }
    Ok(contents)
}

pub(super) fn rules_for(base: &Packs, chosen: &[String]) -> Result<(Rules, Packs), SaveError> {
    let packs = base.recorded(chosen).map_err(SaveError::MissingPack)?;
    Ok((Rules::load(&packs).map_err(SaveError::BrokenRules)?, packs))
}
