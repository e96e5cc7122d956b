//! The files of one pack: on disk, in a zip, or inside the binary. Nothing outside its folder is ever read.

use std::{
    borrow::Cow,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use include_dir::{Dir, include_dir};

use super::{
    strays::{
        MANIFEST, MAX_FILE_BYTES, MAX_FILES, ends_in, is_scratch, misnamed, stray, too_large,
    },
    zipped::ZippedPack,
};
use crate::{
    platform::{self, FileInfo, files},
    rules::{
        fault::Fault,
        origin::FileStamps,
        text::{shown, suggest},
    },
};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// A folder of rules files, such as a pack or the base rules: embedded in the binary, on disk, or zipped.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum PackFolder {
    Embedded(&'static Dir<'static>),
    Disk(PathBuf),
    Zip(Arc<ZippedPack>),
}

/// The files found in a pack's folder, at any depth.
#[derive(Default)]
pub(super) struct FolderListing {
    /// The rules, pictures and sounds, in the same order on every platform.
    pub files: Vec<PathBuf>,
    /// Faults for files that seem meant to be loaded but are skipped, such as `items.ron.txt`.
    pub strays: Vec<Fault>,
}

impl FileStamps {
    pub(super) fn add(&mut self, folder: &PackFolder) {
        let paths = match folder {
            PackFolder::Embedded(_) => return,
            PackFolder::Zip(zip) => vec![zip.path.clone()],
            PackFolder::Disk(root) => {
                let FolderListing { files, strays } = folder.list().unwrap_or_default();
                self.0.extend(strays.iter().map(|it| (it.message().into(), FileInfo::default())));
                files.iter().map(|file| root.join(file)).collect()
            }
        };
        self.0.extend(
            paths.into_iter().filter_map(|path| files::info(&path).ok().map(|it| (path, it))),
        );
    }
}

impl PackFolder {
    /// The endings of the files that definitions can name.
    pub(crate) const PICTURES: [&str; 1] = ["png"];
    pub(crate) const SOUNDS: [&str; 2] = ["wav", "ogg"];

    pub(crate) fn embedded() -> Self {
        Self::Embedded(&EMBEDDED)
    }

    /// The pack at `path`: a zip or a folder. One that unzipping has left a folder or two further down is found there.
    pub(crate) fn at(path: &Path) -> Option<Self> {
        if platform::is_file(path) && ends_in(path, "zip") {
            return Some(Self::Zip(Arc::new(ZippedPack::at(path.to_owned()))));
        }
        let outer = platform::is_folder(path).then(|| Self::Disk(path.components().collect()))?;
        let only_child = |folder: &Self| {
            let mut children =
                folder.entries().filter(|it| platform::is_folder(it) && !is_scratch(it));
            children
                .next()
                .filter(|_| children.next().is_none() && !folder.holds_rules())
                .map(Self::Disk)
        };
        let mut nested = std::iter::successors(Some(outer.clone()), only_child).take(3);
        nested.find(|it| it.manifest().is_some()).or(Some(outer))
    }

    /// The folders and zips directly inside, sorted by name.
    pub(crate) fn children(&self) -> Vec<Self> {
        let mut children: Vec<_> = match self {
            Self::Embedded(folder) => folder.dirs().map(Self::Embedded).collect(),
            Self::Disk(root) => {
                let paths = files::entries(root);
                paths.filter(|path| !is_scratch(path)).filter_map(|path| Self::at(&path)).collect()
            }
            Self::Zip(_) => Vec::new(),
        };
        // A folder comes before the zip that it was unpacked from, and so wins.
        children.sort_by_key(|it| (it.name(), matches!(it, Self::Zip(_))));
        children
    }

    pub(crate) fn folder_called(&self, name: &str) -> Option<Self> {
        match self {
            Self::Embedded(folder) => folder.get_dir(folder.path().join(name)).map(Self::Embedded),
            Self::Disk(root) => Some(Self::Disk(root.join(name))),
            Self::Zip(_) => None,
        }
    }

    pub(crate) fn name(&self) -> String {
        let path = match self {
            Self::Embedded(folder) => folder.path().to_owned(),
            Self::Zip(zip) => zip.path.with_extension(""),
            Self::Disk(root) if root.file_name().is_some() => root.clone(),
            Self::Disk(root) => files::canonicalize(root).unwrap_or_default(),
        };
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The folder's path on disk, or `None` if it is embedded in the binary.
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::Embedded(_) => None,
            Self::Disk(root) => Some(root),
            Self::Zip(zip) => Some(&zip.path),
        }
    }

    /// The paths of the files and folders directly inside. Empty unless it is a folder on disk.
    fn entries(&self) -> impl Iterator<Item = PathBuf> {
        self.path().into_iter().flat_map(files::entries).take(MAX_FILES)
    }

    /// Whether the folder is a pack or seems meant as one: it has a `.ron` file, even a misnamed one.
    pub(crate) fn holds_rules(&self) -> bool {
        !matches!(self, Self::Disk(_))
            || self.entries().any(|it| ends_in(&it, "ron") || misnamed(&it).is_some())
    }

    /// A fault if the folder has a `pack.ron.txt` or the like, or is a zip that cannot be read.
    pub(crate) fn misnamed_manifest(&self) -> Option<Fault> {
        if let Self::Zip(_) = self {
            return self
                .list()
                .map_or_else(Some, |it| it.strays.into_iter().find(|it| !it.is_warning()));
        }
        let is_named_like_it = |path: &PathBuf| {
            path.file_name()
                .is_some_and(|it| it.to_string_lossy().to_lowercase().starts_with(MANIFEST))
        };
        self.entries()
            .filter(is_named_like_it)
            .filter_map(|it| misnamed(&it))
            .find(|it| !it.is_warning())
    }

    /// Whether two paths lead to one folder.
    pub(crate) fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Embedded(own), Self::Embedded(other)) => own.path() == other.path(),
            _ => self.path().zip(other.path()).is_some_and(|(own, other)| {
                files::canonicalize(own).ok() == files::canonicalize(other).ok()
            }),
        }
    }

    /// A file's path as messages give it.
    pub(crate) fn shown(&self, file: &Path) -> String {
        shown(&match self {
            Self::Embedded(folder) => Path::new("assets").join(folder.path()).join(file),
            Self::Disk(root) => root.join(file),
            Self::Zip(zip) => zip.path.join(file),
        })
    }

    /// The file name of the folder's `pack.ron`, however it is capitalised.
    pub(crate) fn manifest(&self) -> Option<PathBuf> {
        match self {
            Self::Embedded(folder) => {
                folder.get_file(folder.path().join(MANIFEST)).map(|_| MANIFEST.into())
            }
            Self::Zip(zip) => {
                zip.files().ok()?.find(|it| it.as_os_str().eq_ignore_ascii_case(MANIFEST)).cloned()
            }
            Self::Disk(_) => {
                let mut names = self.entries().filter_map(|it| it.file_name().map(PathBuf::from));
                names.find(|name| name.as_os_str().eq_ignore_ascii_case(MANIFEST))
            }
        }
    }

    /// Lists the folder's files at any depth, leaving out any subfolder that is itself a pack.
    pub(crate) fn list(&self) -> Result<FolderListing, Fault> {
        let (mut files, mut strays) = (Vec::new(), Vec::new());
        match self {
            Self::Embedded(root) => {
                let mut pending = vec![*root];
                while let Some(folder) = pending.pop() {
                    let inside =
                        |path: &Path| path.strip_prefix(root.path()).ok().map(Path::to_owned);
                    files.extend(folder.files().filter_map(|file| inside(file.path())));
                    pending.extend(
                        folder.dirs().filter(|&it| Self::Embedded(it).manifest().is_none()),
                    );
                }
            }
            Self::Zip(zip) => {
                files.extend(zip.files()?.cloned());
                strays.extend(files.iter().filter_map(|file| misnamed(&zip.path.join(file))));
            }
            Self::Disk(root) => {
                let entries = files::walk(root, |entry| {
                    let is_pack = || Self::Disk(entry.path.clone()).manifest().is_some();
                    !(is_scratch(&entry.path) || entry.is_folder && is_pack())
                });
                for (count, entry) in entries.enumerate() {
                    let entry = entry
                        .map_err(|error| Fault::new(format!("cannot read the rules: {error}")))?;
                    if count == MAX_FILES {
                        return Err(Fault::new(format!(
                            "{} holds more than {MAX_FILES} files",
                            root.display()
                        )));
                    }
                    strays.extend(stray(&entry));
                    let inside = entry.path.strip_prefix(root).ok();
                    files.extend(
                        inside.filter(|_| platform::is_file(&entry.path)).map(Path::to_owned),
                    );
                }
            }
        }
        let kinds = [&["ron"][..], &Self::PICTURES, &Self::SOUNDS].concat();
        files.retain(|file| !is_scratch(file) && kinds.iter().any(|it| ends_in(file, it)));
        files.sort();
        Ok(FolderListing { files, strays })
    }

    /// Reads the file that a definition names. If it is missing, the fault suggests one with one of these `endings`.
    pub(crate) fn read_named(
        &self,
        name: &str,
        endings: &[&str],
    ) -> Result<Cow<'static, [u8]>, Fault> {
        let name = name.replace('\\', "/");
        self.read(Path::new(&name)).map_err(|fault| {
            let files = self.list().unwrap_or_default().files;
            let alike = files.iter().filter(|file| endings.iter().any(|it| ends_in(file, it)));
            let others = alike.map(|it| it.to_string_lossy()).filter(|it| *it != name);
            fault.or_help(suggest(&name, others))
        })
    }

    pub(crate) fn read(&self, file: &Path) -> Result<Cow<'static, [u8]>, Fault> {
        let shown = self.shown(file);
        let outside = || Fault::new(format!("{} is outside the pack's folder", file.display()));
        if !file.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(outside());
        }
        let root = match self {
            Self::Disk(root) => root,
            Self::Zip(zip) => return zip.read(file, &shown).map(Cow::Owned),
            Self::Embedded(folder) => {
                let found =
                    folder.get_file(folder.path().join(file)).map(|it| it.contents().into());
                return found.ok_or_else(|| Fault::new(format!("there is no file {shown}")));
            }
        };
        let unreadable = |error| Fault::new(format!("cannot read {shown}: {error}"));
        let path = files::canonicalize(&root.join(file)).map_err(unreadable)?;
        if !path.starts_with(files::canonicalize(root).map_err(unreadable)?) {
            return Err(
                outside().help(format!("{shown} is a link; put the file itself in the pack"))
            );
        }
        let info = files::info(&path).map_err(unreadable)?;
        if !info.is_file || info.length > MAX_FILE_BYTES {
            return Err(too_large(&shown));
        }
        files::read(&path).map(Cow::Owned).map_err(unreadable)
    }
}

/// Every file inside the binary, the built-in packs' too, by its path within `assets/`.
pub(crate) fn embedded_files() -> Vec<(&'static Path, &'static [u8])> {
    let (mut files, mut pending) = (Vec::new(), vec![&EMBEDDED]);
    while let Some(folder) = pending.pop() {
        files.extend(folder.files().map(|file| (file.path(), file.contents())));
        pending.extend(folder.dirs());
    }
    files
}
