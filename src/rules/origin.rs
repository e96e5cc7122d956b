//! Where the base rules and each pack were loaded from, and whether their files have changed.

use std::{fmt, path::PathBuf};

use serde::Serialize;

use super::text::shown;
use crate::platform::{self, FileInfo};

/// A place in which a pack is looked for. The variants are in search order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PackLocation {
    /// A folder, given by its path.
    Folder,
    ModsFolder,
    /// Inside the program, or under `packs` in the base rules' folder.
    BuiltIn,
}

impl PackLocation {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Folder => "a folder",
            Self::ModsFolder => "the mods folder",
            Self::BuiltIn => "built in",
        }
    }
}

/// Where the base rules, or one pack, were loaded from. It displays as that place.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct PackOrigin {
    pub name: String,
    pub source: PackLocation,
    /// `None` for rules that are embedded in the program.
    pub folder: Option<PathBuf>,
    /// Places later in the search order that have a pack of the same name, which this one overrides.
    pub hides: Vec<PackLocation>,
    /// Its position among the packs that the player chose. `None` if it is loaded only because another requires it.
    pub chosen: Option<usize>,
}

impl fmt::Display for PackOrigin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.folder, self.source) {
            (None, _) => f.write_str("built in")?,
            (Some(zip), PackLocation::Folder) if platform::is_file(zip) => {
                write!(f, "the zip {}", shown(zip))?
            }
            (Some(folder), PackLocation::Folder) => write!(f, "the folder {}", shown(folder))?,
            (Some(folder), source) => write!(f, "{}, {}", source.name(), shown(folder))?,
        }
        self.hides.iter().try_for_each(|source| match source {
            PackLocation::BuiltIn => f.write_str("; not the built-in one"),
            _ => write!(f, "; not the one in {}", source.name()),
        })
    }
}

/// The path, size, and modification and creation times of every rules file, to tell when a reload is due.
///
/// It changes whenever a file is saved, added, moved or deleted, however an editor goes about it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct FileStamps(pub Vec<(PathBuf, FileInfo)>);

/// Where a definition and the rows of its tables were written, each as `file:line`.
#[derive(Debug, Clone)]
pub(crate) struct SourceLines {
    pub own: String,
    /// Each labelled row's id, with the line of its `weight` or else of its id.
    pub rows: Vec<(String, String)>,
}
