//! Watches the folders that the rules come from, and loads them again when their files have changed.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use bevy::log::warn;

use super::{
    loader::Art,
    packs::Packs,
    source_files::ParseCache,
    strays::{MAX_FILES, is_scratch},
};
use crate::{
    platform::{self, Watcher, files},
    rules::{defs::SpriteDef, fault::Faults, id::Registry, origin::FileStamps, rule_set::Rules},
};

/// Loads the rules again, parsing only the files that have changed, and painting only if the art has.
pub(crate) struct Reloader {
    cache: ParseCache,
    /// The sprites of the last good load, and their checksum.
    art: (u32, Registry<SpriteDef>),
    /// How the files stood at the last load.
    loaded: FileStamps,
    watcher: Option<Watcher>,
    is_touched: Arc<AtomicBool>,
    on_touch: Arc<dyn Fn() + Send + Sync>,
}

impl Reloader {
    /// `on_touch` is called, on another thread, whenever a file may have changed.
    pub(crate) fn new(in_force: &Rules, on_touch: Arc<dyn Fn() + Send + Sync>) -> Self {
        let is_touched = Arc::new(AtomicBool::new(true));
        Self {
            cache: ParseCache::default(),
            art: (in_force.media.art, in_force.sprites.clone()),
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
        let (is_touched, wake) = (self.is_touched.clone(), self.on_touch.clone());
        let on_touch = move || {
            is_touched.store(true, Ordering::Relaxed);
            wake();
        };
        // A new watcher each time, since a folder may have been replaced by another of the same name.
        self.watcher = Watcher::new(|| folders_to_watch(packs), on_touch)
            .inspect_err(|why| {
                warn!("the rules cannot be watched, so press F5 to reload them: {why}")
            })
            .ok();
        let now = packs.stamp();
        if regardless || now != self.loaded {
            self.loaded = now;
            return Some(self.load(packs));
        }
        // Parsing what is on disk now leaves the first edit with only its own file to parse.
        if is_first && now != FileStamps::default() {
            self.load(packs).ok();
        }
        None
    }

    fn load(&mut self, packs: &Packs) -> Result<Rules, Faults> {
        let rules = Rules::reload(packs, &mut self.cache, Art::Reuse(self.art.0, &self.art.1))?;
        self.art = (rules.media.art, rules.sprites.clone());
        Ok(rules)
    }
}

/// Every folder of the packs in force, and those in which a pack may come or go.
fn folders_to_watch(packs: &Packs) -> BTreeSet<PathBuf> {
    let roots: Vec<_> =
        packs.layers().0.iter().filter_map(|it| it.folder.path().map(Path::to_owned)).collect();
    let entries = (roots.iter())
        .flat_map(|root| files::walk(root, |it| !is_scratch(&it.path)).take(MAX_FILES).flatten());
    let inside = roots.iter().cloned().chain(entries.map(|it| it.path));
    let inside = inside.filter(|it| platform::is_folder(it));
    let by_path = packs.chosen.iter().filter(|key| !packs.knows_by_name(key)).map(PathBuf::from);
    let in_mods =
        packs.mods().into_iter().flat_map(|mods| packs.chosen.iter().map(|key| mods.join(key)));
    let places = roots.iter().cloned().chain(by_path).chain(in_mods);
    let holders = places.filter_map(|it| {
        Some(
            std::path::absolute(it)
                .ok()?
                .ancestors()
                .skip(1)
                .find(|it| platform::is_folder(it))?
                .to_owned(),
        )
    });
    inside.chain(holders).collect()
}
