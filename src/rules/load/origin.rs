//! Where the rules in force came from.

use std::{fmt, path::PathBuf};

use serde::Serialize;

use crate::rules::{Rules, printable::shown};

/// The places in which a pack is looked for, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Source {
    /// A folder, given by its path.
    Folder,
    ModsFolder,
    /// Inside the program, or under `packs` in the base rules' folder.
    BuiltIn,
}

impl Source {
    pub fn name(self) -> &'static str {
        match self {
            Self::Folder => "a folder",
            Self::ModsFolder => "the mods folder",
            Self::BuiltIn => "built in",
        }
    }
}

/// The base rules, or one pack. It displays as the place that it was read from.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Origin {
    pub name: String,
    pub source: Source,
    /// Absent for what is inside the program.
    pub folder: Option<PathBuf>,
    /// The later places that have a pack of the same name, which is not in force.
    pub hides: Vec<Source>,
    /// Its place among the packs that were asked for, unless it is there only because one requires it.
    pub chosen: Option<usize>,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.folder, self.source) {
            (None, _) => f.write_str("built in")?,
            (Some(folder), Source::Folder) => write!(f, "the folder {}", shown(folder))?,
            (Some(folder), source) => write!(f, "{}, {}", source.name(), shown(folder))?,
        }
        self.hides.iter().try_for_each(|source| match source {
            Source::BuiltIn => f.write_str("; not the built-in one"),
            _ => write!(f, "; not the one in {}", source.name()),
        })
    }
}

impl Rules {
    /// The packs that were asked for, in the order of asking.
    fn chosen_packs(&self) -> impl Iterator<Item = &Origin> {
        let mut chosen: Vec<_> = self.origins.iter().filter(|it| it.chosen.is_some()).collect();
        chosen.sort_by_key(|it| it.chosen);
        chosen.into_iter()
    }

    /// The names of the packs that were asked for, which is how a save knows them.
    pub(crate) fn pack_names(&self) -> Vec<String> {
        self.chosen_packs().map(|it| it.name.clone()).collect()
    }

    /// The whole paths of those that were given as folders.
    pub(crate) fn pack_folders(&self) -> Vec<PathBuf> {
        let folders = self.chosen_packs().filter(|it| it.source == Source::Folder);
        folders.filter_map(|it| std::path::absolute(it.folder.as_ref()?).ok()).collect()
    }
}
