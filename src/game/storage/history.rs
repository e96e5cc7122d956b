//! The history of past Descents: a small file for each, named like its replay.

use std::{
    cmp::Reverse,
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use web_time::{SystemTime, UNIX_EPOCH};

use super::{home::Storage, writing::write_whole};
use crate::{
    game::{
        recording::Story,
        save::{RunRecord, WriteError},
    },
    platform::{self, Overwrite, files},
};

const SECONDS_A_DAY: u64 = 24 * 60 * 60;

/// A Descent in the history, with those of its other files that are still there.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct PastRun {
    pub record: RunRecord,
    pub replay: Option<PathBuf>,
    pub save: Option<PathBuf>,
}

/// The seconds from 1970 to a time.
fn seconds_at(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

/// The days since 1970 at Greenwich, so that everyone has the same.
pub(crate) fn today() -> u64 {
    seconds_at(SystemTime::now()) / SECONDS_A_DAY
}

impl PastRun {
    pub(crate) fn days_ago(&self) -> u64 {
        today().saturating_sub(self.record.played_at / SECONDS_A_DAY)
    }
}

impl Storage {
    pub(super) fn record_of(&self, save: &Path) -> PathBuf {
        self.0.join("history").join(save.file_name().unwrap_or_default())
    }

    pub(super) fn note_in_history(&self, save: &Path, story: &Story) -> Result<(), WriteError> {
        let record = RunRecord { played_at: seconds_at(SystemTime::now()), story: story.clone() };
        write_whole(&self.record_of(save), record.written(), Overwrite::Yes)
    }

    /// Every past Descent, the latest first. One whose entry is missing or damaged is told from its replay.
    pub(crate) fn history(&self) -> Vec<PastRun> {
        let paths = ["history", "replays"].map(|it| files::entries(&self.0.join(it)));
        let names: BTreeSet<_> = (paths.into_iter().flatten())
            .filter_map(|it| it.file_name().map(PathBuf::from))
            .filter(|it| it.extension().is_some_and(|it| it == "ron"))
            .collect();
        let run = |name: PathBuf| {
            let [replay, save] = ["replays", "saves"]
                .map(|it| Some(self.0.join(it).join(&name)).filter(|it| platform::is_file(it)));
            let from_the_replay = || {
                let path = replay.as_ref()?;
                let story = Self::read_replay(path).ok()?.story();
                Some(RunRecord { played_at: seconds_at(files::info(path).ok()?.modified?), story })
            };
            let record =
                files::read(&self.record_of(&name)).ok().and_then(|it| RunRecord::read(&it).ok());
            Some(PastRun { record: record.or_else(from_the_replay)?, replay, save })
        };
        let mut runs: Vec<_> = names.into_iter().filter_map(run).collect();
        runs.sort_by_key(|run| Reverse(run.record.played_at));
        runs
    }
}
