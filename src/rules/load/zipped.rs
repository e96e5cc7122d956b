//! A pack in a zip file. Nothing is unpacked to disk, so nothing in it can reach outside.

use std::{
    collections::BTreeMap,
    io::Read,
    path::{Component, Path, PathBuf},
    sync::{Mutex, OnceLock, PoisonError},
};

use zip::ZipArchive;

use super::strays::{MANIFEST, MAX_FILE_BYTES, MAX_FILES, is_scratch, too_large};
use crate::{
    platform::files,
    rules::{fault::Fault, text::shown},
};

const MAX_ZIP_BYTES: u64 = 256 << 20;

/// A zip file that holds a pack. It is opened when it is first read.
#[derive(Debug)]
pub(crate) struct ZippedPack {
    pub path: PathBuf,
    contents: OnceLock<Result<Contents, Fault>>,
}

/// An open zip, and the index in it of each of the pack's files.
#[derive(Debug)]
struct Contents {
    archive: Mutex<ZipArchive<files::Reader>>,
    /// By path from the folder that holds `pack.ron`.
    files: BTreeMap<PathBuf, usize>,
}

impl PartialEq for ZippedPack {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

fn is_a_manifest(path: &Path) -> bool {
    path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(MANIFEST))
}

impl ZippedPack {
    pub(crate) fn at(path: PathBuf) -> Self {
        Self { path, contents: OnceLock::new() }
    }

    fn contents(&self) -> Result<&Contents, Fault> {
        self.contents.get_or_init(|| self.open()).as_ref().map_err(Fault::clone)
    }

    fn open(&self) -> Result<Contents, Fault> {
        let name = shown(&self.path);
        let unreadable = |cause: &dyn ToString| {
            Fault::new(format!("cannot read {name} as a zip: {}", cause.to_string()))
        };
        if files::info(&self.path).map_err(|it| unreadable(&it))?.length > MAX_ZIP_BYTES {
            return Err(Fault::new(format!("{name} is more than {} MiB", MAX_ZIP_BYTES >> 20)));
        }
        let file = files::open(&self.path).map_err(|it| unreadable(&it))?;
        let archive = ZipArchive::new(file).map_err(|it| unreadable(&it))?;
        let mut files = BTreeMap::new();
        for index in 0..archive.len() {
            // Some programs on Windows write backslashes.
            let written = archive
                .name_for_index(index)
                .and_then(Result::ok)
                .unwrap_or_default()
                .replace('\\', "/");
            let path: PathBuf =
                Path::new(&written).components().filter(|it| *it != Component::CurDir).collect();
            if !path.components().all(|part| matches!(part, Component::Normal(_))) {
                return Err(Fault::new(format!(
                    "{name} holds `{}`, which is outside it",
                    shown(&path)
                )));
            }
            if !written.ends_with('/') && !path.ancestors().any(is_scratch) {
                files.insert(path, index);
            }
            if files.len() > MAX_FILES {
                return Err(Fault::new(format!("{name} holds more than {MAX_FILES} files")));
            }
        }
        // Zipping a folder puts the pack one level down, or more.
        let mut roots: Vec<_> =
            files.keys().filter(|it| is_a_manifest(it)).filter_map(|it| it.parent()).collect();
        roots.sort_by_key(|it| it.components().count());
        let root = roots.first().map(|it| it.to_path_buf()).unwrap_or_default();
        if let Some(other) = roots.iter().find(|it| !it.starts_with(&root)) {
            let fault = Fault::new(format!(
                "{name} holds two packs, `{}` and `{}`",
                shown(&root),
                shown(other)
            ));
            return Err(fault.help("unzip it, or zip each pack by itself".to_owned()));
        }
        let inner: Vec<_> = roots.iter().filter(|it| **it != root).collect();
        let own = files.iter().filter(|(path, _)| !inner.iter().any(|it| path.starts_with(it)));
        let own = own
            .filter_map(|(path, &index)| Some((path.strip_prefix(&root).ok()?.to_owned(), index)));
        Ok(Contents { files: own.collect(), archive: Mutex::new(archive) })
    }

    /// Every file of the pack, by its path from `pack.ron`.
    pub(crate) fn files(&self) -> Result<impl Iterator<Item = &PathBuf>, Fault> {
        Ok(self.contents()?.files.keys())
    }

    pub(crate) fn read(&self, file: &Path, name: &str) -> Result<Vec<u8>, Fault> {
        let Contents { archive, files } = self.contents()?;
        let path: PathBuf = file.components().filter(|it| *it != Component::CurDir).collect();
        // The zip may come from a system on which names have no case.
        let in_any_case = || {
            files
                .iter()
                .find(|(it, _)| it.as_os_str().eq_ignore_ascii_case(&path))
                .map(|(_, index)| index)
        };
        let index = files
            .get(&path)
            .or_else(in_any_case)
            .ok_or_else(|| Fault::new(format!("there is no file {name}")))?;
        let unreadable =
            |cause: &dyn ToString| Fault::new(format!("cannot read {name}: {}", cause.to_string()));
        let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = archive.by_index(*index).map_err(|it| unreadable(&it))?;
        if entry.is_symlink() {
            return Err(Fault::new(format!("{name} is a link"))
                .help("put the file itself in the pack".to_owned()));
        }
        let mut bytes = Vec::new();
        entry.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|it| unreadable(&it))?;
        if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large(name)) } else { Ok(bytes) }
    }
}
