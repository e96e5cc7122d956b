//! Everything that the commands print or write goes through here.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use super::failure::Failure;
use crate::{
    platform::Overwrite,
    rules::{
        BadInput,
        text::{printable, shown},
    },
};

/// Prints a line to stdout. A closed pipe, as `head` leaves, is not a failure.
pub(super) fn print(text: &str) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{}", printable(text)) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Other(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a line to stderr. Unlike `eprintln!`, it does not panic if the pipe is closed.
pub(super) fn print_error(text: impl Display) {
    writeln!(io::stderr(), "{}", printable(&text.to_string())).ok();
}

/// Fails if one of `paths` exists and `--force` was not given. Commands call it before doing any work.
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
