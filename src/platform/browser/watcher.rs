//! Nothing needs watching in a browser: the page makes every edit itself, and asks for the reload.

use std::{collections::BTreeSet, convert::Infallible, path::PathBuf};

pub(crate) struct Watcher;

impl Watcher {
    pub(crate) fn new(
        _folders: impl FnOnce() -> BTreeSet<PathBuf>,
        _on_touch: impl Fn() + Send + 'static,
    ) -> Result<Self, Infallible> {
        Ok(Self)
    }
}
