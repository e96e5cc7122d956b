//! Watches the folders that the rules come from, and loads them again when their files have changed.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bevy::log::warn;
use notify_debouncer_full::{
    Debouncer, RecommendedCache, new_debouncer,
    notify::{self, RecommendedWatcher, RecursiveMode},
};
use walkdir::{DirEntry, WalkDir};

use super::{
    packs::Packs,
    source_files::ParseCache,
    strays::{MAX_FILES, is_scratch},
};
use crate::rules::{fault::Faults, origin::FileStamps, rule_set::Rules};

/// How long a file must have been left alone, so that it is not read half written.
const QUIET: Duration = Duration::from_millis(100);

/// Loads the rules again, parsing only the files that have changed.
pub(crate) struct Reloader {
    cache: ParseCache,
    /// How the files stood at the last load.
    loaded: FileStamps,
    watcher: Option<Debouncer<RecommendedWatcher, RecommendedCache>>,
    is_touched: Arc<AtomicBool>,
    on_touch: Arc<dyn Fn() + Send + Sync>,
}

impl Reloader {
    /// `on_touch` is called, on another thread, whenever a file may have changed.
    pub(crate) fn new(in_force: &Rules, on_touch: Arc<dyn Fn() + Send + Sync>) -> Self {
        let is_touched = Arc::new(AtomicBool::new(true));
        Self {
            cache: ParseCache::default(),
            loaded: in_force.stamp.clone(),
            watcher: None,
            is_touched,
            on_touch,
        }
    }

    /// Whether it is worth calling [`Self::reload`].
    pub(crate) fn may_be_stale(&self) -> bool {
        self.is_touched.load(Ordering::Relaxed)
    }

    /// Loads `packs` if any file has changed, or `regardless`, and watches their folders from now on.
    pub(crate) fn reload(
        &mut self,
        packs: &Packs,
        regardless: bool,
    ) -> Option<Result<Rules, Faults>> {
        self.is_touched.store(false, Ordering::Relaxed);
        let is_first = self.watcher.is_none();
        // A new watcher each time, since a folder may have been replaced by another of the same name.
        let cannot_watch = |error: &notify::Error| {
            warn!("the rules cannot be watched, so press F5 to reload them: {error}")
        };
        self.watcher = self.watch(packs).inspect_err(cannot_watch).ok();
        let now = packs.stamp();
        if regardless || now != self.loaded {
            self.loaded = now;
            return Some(Rules::reload(packs, &mut self.cache));
        }
        // Parsing what is on disk now leaves the first edit with only its own file to parse.
        if is_first && now != FileStamps::default() {
            Rules::reload(packs, &mut self.cache).ok();
        }
        None
    }

    fn watch(
        &self,
        packs: &Packs,
    ) -> notify::Result<Debouncer<RecommendedWatcher, RecommendedCache>> {
        let (is_touched, on_touch) = (self.is_touched.clone(), self.on_touch.clone());
        let mut watcher = new_debouncer(QUIET, Some(QUIET / 2), move |_| {
            is_touched.store(true, Ordering::Relaxed);
            on_touch();
        })?;
        for folder in folders_to_watch(packs) {
            match watcher.watch(folder, RecursiveMode::NonRecursive) {
                Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                    return Err(error);
                }
                // A folder that has just gone, or cannot be read, is for the load to report.
                _ => {}
            }
        }
        Ok(watcher)
    }
}

/// Every folder of the packs in force, and those in which a pack may come or go.
fn folders_to_watch(packs: &Packs) -> BTreeSet<PathBuf> {
    let roots: Vec<_> =
        packs.layers().0.iter().filter_map(|it| it.folder.path().map(Path::to_owned)).collect();
    let entries = roots.iter().flat_map(|root| {
        let is_wanted = |it: &DirEntry| it.depth() == 0 || !is_scratch(it.path());
        WalkDir::new(root).into_iter().filter_entry(is_wanted).take(MAX_FILES).flatten()
    });
    let inside = entries.map(DirEntry::into_path).filter(|it| it.is_dir());
    let by_path = packs.chosen.iter().filter(|key| !packs.knows_by_name(key)).map(PathBuf::from);
    let in_mods =
        packs.mods().into_iter().flat_map(|mods| packs.chosen.iter().map(|key| mods.join(key)));
    let places = roots.iter().cloned().chain(by_path).chain(in_mods);
    let holders = places.filter_map(|it| {
        Some(std::path::absolute(it).ok()?.ancestors().skip(1).find(|it| it.is_dir())?.to_owned())
    });
    inside.chain(holders).collect()
}
