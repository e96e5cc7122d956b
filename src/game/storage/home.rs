//! Where the player's own files live, and which Descent was played last.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use web_time::SystemTime;

use super::writing::write_whole;
use crate::{
    game::save::WriteError,
    platform::{self, FileInfo, Overwrite, files},
    rules::{Packs, text::decode},
};

/// The path of the player's data folder, which holds saves, replays, settings and mods.
#[derive(Resource, Debug, Clone)]
pub(crate) struct Storage(pub PathBuf);

/// The file that lists the saves, the last one played first. Modification times cannot be trusted to tell.
const LAST_PLAYED: &str = "last-played.ron";
/// The folder that records where each save's packs were. A save holds only their names, so that it can be shared.
const PACK_FOLDERS: &str = "pack-folders";

impl Storage {
    pub(crate) fn find() -> Option<Self> {
        files::home().map(Self)
    }

    /// How a file in this folder stands, by which an edit is noticed.
    pub(crate) fn stamp_of(&self, name: &str) -> Option<FileInfo> {
        files::info(&self.0.join(name)).ok()
    }

    pub(crate) fn mods(&self) -> PathBuf {
        self.0.join("mods")
    }

    /// The saved games, the last one played first.
    pub(crate) fn saves(&self) -> Vec<PathBuf> {
        let mut saves: Vec<_> = files::entries(&self.0.join("saves"))
            .filter(|path| path.extension().is_some_and(|it| it == "ron"))
            .collect();
        let (order, now) = (read_list::<PathBuf>(&self.0.join(LAST_PLAYED)), SystemTime::now());
        saves.sort_by_cached_key(|path| {
            let rank = order.iter().position(|name| path.ends_with(name)).unwrap_or(order.len());
            let written =
                files::info(path).ok().and_then(|it| it.modified).filter(|time| *time <= now);
            (rank, Reverse((written, path.clone())))
        });
        saves
    }

    pub(super) fn note_played(&self, save: &Path) -> Result<(), WriteError> {
        let (path, name) =
            (self.0.join(LAST_PLAYED), PathBuf::from(save.file_name().unwrap_or_default()));
        let mut order = read_list::<PathBuf>(&path);
        if order.first() == Some(&name) {
            return Ok(());
        }
        order.retain(|other| *other != name && platform::exists(&save.with_file_name(other)));
        order.insert(0, name);
        write_list(&path, &order)
    }

    /// A copy of `packs` that also searches the folders where the packs of this save or replay were last seen.
    pub(crate) fn packs_for(&self, file: &Path, packs: &Packs) -> Packs {
        let folder =
            std::path::absolute(file).ok().and_then(|it| files::canonicalize(it.parent()?).ok());
        let is_ours = folder.is_some()
            && ["saves", "replays"]
                .iter()
                .any(|it| files::canonicalize(&self.0.join(it)).ok() == folder);
        packs.clone().last_seen_in(if is_ours {
            read_list(&self.pack_folders_of(file))
        } else {
            Vec::new()
        })
    }

    pub(super) fn note_pack_folders(
        &self,
        save: &Path,
        folders: &[PathBuf],
    ) -> Result<(), WriteError> {
        let path = self.pack_folders_of(save);
        if read_list::<PathBuf>(&path) == folders { Ok(()) } else { write_list(&path, folders) }
    }

    fn pack_folders_of(&self, save: &Path) -> PathBuf {
        self.0.join(PACK_FOLDERS).join(save.file_name().unwrap_or_default())
    }
}

/// Reads a bookkeeping file, such as `last-played.ron`. None holds anything vital, so a damaged one reads as empty.
fn read_list<T: DeserializeOwned>(path: &Path) -> Vec<T> {
    files::read(path)
        .ok()
        .and_then(|bytes| ron::from_str(&decode(&bytes).0).ok())
        .unwrap_or_default()
}

fn write_list<T: Serialize>(path: &Path, list: &[T]) -> Result<(), WriteError> {
    write_whole(path, ron::to_string(list).unwrap_or_default(), Overwrite::Yes)
}
