//! Everything that the commands print or write goes through here.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use super::failure::Failure;
use crate::{
    game::storage::Overwrite,
    rules::{
        BadInput,
        text::{printable, shown},
    },
};

/// A reader that stops early, as `head` does, is no failure.
pub(super) fn print(text: &str) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{}", printable(text)) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Machine(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, it does not panic if nobody is reading.
pub(super) fn complain(text: impl Display) {
    writeln!(io::stderr(), "{}", printable(&text.to_string())).ok();
}

/// Before any work is done, refuses to go on if one of `paths` exists and `--force` was not given.
pub(super) fn may_write<P: AsRef<Path>>(
    paths: impl IntoIterator<Item = P>,
    force: bool,
) -> Result<Overwrite, BadInput> {
    if force {
        return Ok(Overwrite::Yes);
    }
    match paths.into_iter().find(|path| path.as_ref().symlink_metadata().is_ok()) {
        Some(path) => Err(BadInput(format!(
            "{} already exists, so nothing was written; --force replaces it",
            shown(path.as_ref())
        ))),
        None => Ok(Overwrite::No),
    }
}
