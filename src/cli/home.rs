//! Where the player's own files live: their packs, and which of them are switched on.

use std::{env, fs, io, path::PathBuf, process};

use serde::{Deserialize, Serialize};

const CHOSEN_PACKS: &str = "mods.ron";

#[derive(Clone)]
pub(super) struct Home(PathBuf);

#[derive(Default, Serialize, Deserialize)]
struct Chosen {
    enabled: Vec<String>,
}

impl Home {
    pub fn find() -> Option<Self> {
        let given = env::var_os("SCRYWELL_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        given.or_else(|| Some(dirs::data_dir()?.join("scrywell"))).map(Self)
    }

    pub fn mods(&self) -> PathBuf {
        self.0.join("mods")
    }

    pub fn chosen_packs(&self) -> Result<Vec<String>, String> {
        let path = self.0.join(CHOSEN_PACKS);
        let unreadable =
            |cause: &dyn std::fmt::Display| format!("cannot read {}: {cause}", path.display());
        let text = match fs::read_to_string(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            read => read.map_err(|error| unreadable(&error))?,
        };
        let chosen = ron::from_str::<Chosen>(&format!("{}\n", text.trim_start_matches('\u{feff}')));
        chosen.map(|chosen| chosen.enabled).map_err(|error| unreadable(&error))
    }

    /// The file is replaced whole or not at all. One that cannot be read is kept beside it.
    pub fn choose_packs(&self, enabled: Vec<String>) -> io::Result<()> {
        let path = self.0.join(CHOSEN_PACKS);
        if self.chosen_packs().is_err() {
            fs::copy(&path, path.with_extension("ron.bak"))?;
        }
        let text = ron::ser::to_string_pretty(&Chosen { enabled }, Default::default())
            .map_err(io::Error::other)?;
        let draft = path.with_extension(process::id().to_string());
        fs::create_dir_all(self.mods())?;
        fs::write(&draft, text)?;
        fs::rename(draft, path)
    }
}
