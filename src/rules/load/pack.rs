//! Where rules files come from: a folder, or the copy inside the binary.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use include_dir::{Dir, include_dir};
use walkdir::WalkDir;

use crate::rules::fault::{Fault, Faults, SourceFile};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

const MAX_FILE_BYTES: u64 = 4 << 20;

/// A set of RON files that together make up rules.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pack {
    /// The assets embedded in the binary.
    BuiltIn,
    /// Every `.ron` file under a folder.
    Folder(PathBuf),
}

impl Pack {
    /// The files in path order, so that every platform sees the same rules.
    pub(super) fn read(&self) -> Result<Vec<Arc<SourceFile>>, Faults> {
        let mut files = Vec::new();
        match self {
            Self::BuiltIn => read_embedded(&BUILT_IN, &mut files)?,
            Self::Folder(folder) => {
                for path in rules_files(folder) {
                    files.push(read_file(&path?)?);
                }
                if files.is_empty() {
                    return Err(Fault::new(format!("no .ron files in {}", folder.display())).into());
                }
            }
        }
        files.sort_by_cached_key(|file| file.path.replace('\\', "/"));
        Ok(files.into_iter().map(Arc::new).collect())
    }

    /// Changes whenever a file is saved, added, moved or deleted, however an editor goes about it.
    pub(crate) fn fingerprint(&self) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
        let Self::Folder(folder) = self else { return Vec::new() };
        let stamp = |path: PathBuf| {
            let metadata = path.metadata().ok()?;
            Some((path, metadata.len(), metadata.modified().ok()))
        };
        rules_files(folder).flatten().filter_map(stamp).collect()
    }
}

/// Editors keep lock and swap files under such names.
fn is_scratch(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '#', '~']))
}

fn is_rules_file(path: &Path) -> bool {
    !is_scratch(path) && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"))
}

fn rules_files(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Fault>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.depth() == 0 || !is_scratch(entry.path()));
    entries.filter_map(|entry| match entry {
        Ok(entry) => {
            let wanted = is_rules_file(entry.path()) && entry.path().is_file();
            wanted.then(|| Ok(entry.into_path()))
        }
        Err(error) => Some(Err(Fault::new(format!("cannot read the rules: {error}")))),
    })
}

fn read_embedded(folder: &Dir, files: &mut Vec<SourceFile>) -> Result<(), Fault> {
    for file in folder.files().filter(|file| is_rules_file(file.path())) {
        files.push(decode(&Path::new("assets").join(file.path()), file.contents())?);
    }
    folder.dirs().try_for_each(|inner| read_embedded(inner, files))
}

fn read_file(path: &Path) -> Result<SourceFile, Fault> {
    let unreadable = |error| Fault::new(format!("cannot read {}: {error}", path.display()));
    if path.metadata().map_err(unreadable)?.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(Fault::new(format!("{} is larger than {limit} MiB", path.display())));
    }
    decode(path, &fs::read(path).map_err(unreadable)?)
}

/// Reads UTF-8, or UTF-16 with a byte order mark, as Notepad writes it.
fn decode(path: &Path, bytes: &[u8]) -> Result<SourceFile, Fault> {
    let path = path.display().to_string();
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).map_err(|_| format!("{path} is not valid UTF-16"))
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            format!("{path}:{line}: this line is not UTF-8; it may be Windows-1252")
        }),
    };
    let text = text.map_err(|cause| Fault::new(cause).help("save the file as UTF-8".to_owned()))?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    // `ron` refuses a last line that is a comment, unless the line is ended.
    let text = if text.ends_with('\n') { text } else { text + "\n" };
    Ok(SourceFile { path, text })
}
