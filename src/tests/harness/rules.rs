//! Rules with edits, and packs.

use std::{
    io::Cursor,
    path::PathBuf,
    sync::{Arc, LazyLock},
};

use super::folders::{Draft, Mod};
use crate::rules::{Faults, Packs, Rules};

pub(crate) fn base() -> Arc<Rules> {
    static BASE: LazyLock<Arc<Rules>> =
        LazyLock::new(|| Arc::new(Rules::load(&Packs::default()).unwrap()));
    BASE.clone()
}

/// A folder of the base rules and packs as version 0.1.0 exported them.
pub(crate) fn first_release_packs() -> Packs {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = std::env::current_exe().unwrap().with_extension("base-1");
        let zip = Cursor::new(include_bytes!("../../../tests/data/base-1.zip"));
        zip::ZipArchive::new(zip).unwrap().extract(&folder).unwrap();
        folder
    });
    Packs::default().assets(&*FOLDER)
}

pub(crate) fn load(packs: &[&str]) -> Result<Rules, Faults> {
    Rules::load(&packs.iter().copied().fold(Packs::default(), Packs::with))
}

#[track_caller]
pub(crate) fn rules_with(packs: &[&str]) -> Arc<Rules> {
    Arc::new(load(packs).unwrap_or_else(|faults| panic!("{faults}")))
}

/// The empty room, with more in it. Each of `squares` is a column, a row and its fields.
pub(crate) fn furnished(squares: &[(i32, i32, &str)]) -> Arc<Rules> {
    let square = |(x, y, fields): &(i32, i32, &str)| {
        let floor = if fields.contains("terrain") { "" } else { r#"terrain: "floor","# };
        format!("({x}, {y}): ({floor} {fields}),")
    };
    let squares: String = squares.iter().map(square).collect();
    Mod::new(&format!(r#"(levels: [Patch(id: "trial", squares: {{{squares}}})])"#)).rules()
}

impl Draft {
    /// Replaces the empty room with `map`, which may use `legend` as well as `#`, `.`, `@` and `{`.
    pub(crate) fn room(&self, legend: &str, map: &[&str]) -> &Self {
        let text =
            self.read("levels/trial.ron").replace("legend: {", &format!("legend: {{ {legend}"));
        self.write(
            "levels/trial.ron",
            format!("{}map: {map:?})])", text.split("map:").next().unwrap()),
        )
    }

    pub(crate) fn load(&self) -> Result<Rules, Faults> {
        Rules::load(&Packs::default().assets(self.0.path()))
    }

    pub(crate) fn rules(&self) -> Arc<Rules> {
        Arc::new(self.load().unwrap_or_else(|faults| panic!("{faults}")))
    }
}

impl Mod {
    pub(crate) fn load(&self) -> Result<Rules, Faults> {
        load(&[self.key()])
    }

    #[track_caller]
    pub(crate) fn rules(&self) -> Arc<Rules> {
        rules_with(&[self.key()])
    }

    #[track_caller]
    pub(crate) fn report(&self) -> String {
        self.load().map(drop).unwrap_err().to_string().replace('\\', "/")
    }
}
