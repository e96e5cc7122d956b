//! Where the rules in force came from.

use std::{fmt, path::PathBuf, time::SystemTime};

use serde::Serialize;

use super::text::shown;

/// The places in which a pack is looked for, in order.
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

/// The base rules, or one pack. It displays as the place that it was read from.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct PackOrigin {
    pub name: String,
    pub source: PackLocation,
    /// Absent for what is inside the program.
    pub folder: Option<PathBuf>,
    /// The later places that have a pack of the same name, which is not in force.
    pub hides: Vec<PackLocation>,
    /// Its place among the packs that were asked for, unless it is there only because one requires it.
    pub chosen: Option<usize>,
}

impl fmt::Display for PackOrigin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.folder, self.source) {
            (None, _) => f.write_str("built in")?,
            (Some(folder), PackLocation::Folder) => write!(f, "the folder {}", shown(folder))?,
            (Some(folder), source) => write!(f, "{}, {}", source.name(), shown(folder))?,
        }
        self.hides.iter().try_for_each(|source| match source {
            PackLocation::BuiltIn => f.write_str("; not the built-in one"),
            _ => write!(f, "; not the one in {}", source.name()),
        })
    }
}

/// Changes whenever a file is saved, added, moved or deleted, however an editor goes about it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct FileStamps(pub Vec<(PathBuf, u64, [Option<SystemTime>; 2])>);
