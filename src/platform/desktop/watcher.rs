//! Notices changes to the files in some folders.

use std::{collections::BTreeSet, path::PathBuf, time::Duration};

use notify_debouncer_full::{
    Debouncer, RecommendedCache, new_debouncer,
    notify::{self, RecommendedWatcher, RecursiveMode},
};

/// How long a file must have been left alone, so that it is not read half written.
const QUIET: Duration = Duration::from_millis(100);

/// Watches for as long as it is kept.
pub(crate) struct Watcher {
    _debouncer: Debouncer<RecommendedWatcher, RecommendedCache>,
}

impl Watcher {
    /// `on_touch` is called, on another thread, whenever a file directly inside one of the `folders` may have changed.
    pub(crate) fn new(
        folders: impl FnOnce() -> BTreeSet<PathBuf>,
        on_touch: impl Fn() + Send + 'static,
    ) -> notify::Result<Self> {
        let mut debouncer = new_debouncer(QUIET, Some(QUIET / 2), move |_| on_touch())?;
        for folder in folders() {
            match debouncer.watch(folder, RecursiveMode::NonRecursive) {
                Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                    return Err(error);
                }
                // A folder that has just gone, or cannot be read, is for the load to report.
                _ => {}
            }
        }
        Ok(Self { _debouncer: debouncer })
    }
}
