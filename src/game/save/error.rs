//! Why a save or a replay cannot be read or written.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::format_version::FORMAT;
use crate::rules::Faults;

/// The error for a file that could not be written: its path and the cause.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

impl WriteError {
    pub(crate) fn of(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { path: path.to_owned(), cause }
    }
}

/// Why a save or a replay cannot be used. The file is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The file could not be read.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// A related file, such as the save's lock, could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The file is cut short, or has been altered.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// The file is in a later format, whose version this holds.
    #[error(
        "it is in format {0}, and this Scrywell reads up to {FORMAT}; it needs a newer Scrywell"
    )]
    Newer(u32),
    /// The file is a replay where a save was wanted, or the other way round.
    #[error("it is a {0}, not a {1}")]
    WrongKind(String, &'static str),
    /// A pack (a mod) that the file needs cannot be found.
    #[error(
        "it needs a pack that is missing, `{0}`; drop its zip on the window, put it in the mods folder, or give its folder with --mod"
    )]
    MissingPack(String),
    /// The file's packs no longer load.
    #[error("its rules no longer load:\n{0}")]
    BrokenRules(Faults),
    /// Another running copy of the game has the save open.
    #[error("another running copy of the game is playing it")]
    InUse,
}
