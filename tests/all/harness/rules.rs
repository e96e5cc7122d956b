//! Rules with edits, and packs.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use scrywell::rules::*;
use tempfile::TempDir;

pub fn base() -> Arc<Rules> {
    static BASE: LazyLock<Arc<Rules>> =
        LazyLock::new(|| Arc::new(Rules::load(&Packs::default()).unwrap()));
    BASE.clone()
}

/// A copy of `assets/` to edit.
pub struct Draft(pub TempDir);

impl Draft {
    pub fn new() -> Self {
        let (from, to) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"), TempDir::new().unwrap());
        for entry in walkdir::WalkDir::new(&from).min_depth(1) {
            let entry = entry.unwrap();
            let copy = to.path().join(entry.path().strip_prefix(&from).unwrap());
            if entry.file_type().is_dir() {
                fs::create_dir(copy).unwrap();
            } else {
                let bytes = fs::read(entry.path()).unwrap();
                let text = String::from_utf8(bytes.clone())
                    .map(|text| text.replace("\r\n", "\n").into_bytes());
                fs::write(copy, text.unwrap_or(bytes)).unwrap();
            }
        }
        Self(to)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.0.path().join(file), contents).unwrap();
        self
    }

    pub fn edit(&self, file: &str, from: &str, to: &str) -> &Self {
        let text = self.read(file);
        assert!(text.contains(from), "{file} does not contain {from}");
        self.write(file, text.replacen(from, to, 1))
    }

    /// Replaces the empty room with `map`, which may use `legend` as well as `#`, `.`, `@` and `{`.
    pub fn room(&self, legend: &str, map: &[&str]) -> &Self {
        let text =
            self.read("levels/trial.ron").replace("legend: {", &format!("legend: {{ {legend}"));
        self.write(
            "levels/trial.ron",
            format!("{}map: {map:?})])", text.split("map:").next().unwrap()),
        )
    }

    pub fn load(&self) -> Result<Rules, Faults> {
        Rules::load(&Packs::default().assets(self.0.path()))
    }

    pub fn rules(&self) -> Arc<Rules> {
        Arc::new(self.load().unwrap_or_else(|faults| panic!("{faults}")))
    }
}

/// A pack in a folder of its own, whose name has a space and an accent in it.
pub struct Mod {
    _parent: TempDir,
    pub path: PathBuf,
}

impl Mod {
    pub fn new(manifest: &str) -> Self {
        Self::called("mon pâté", manifest)
    }

    pub fn called(name: &str, manifest: &str) -> Self {
        let parent = TempDir::new().unwrap();
        let pack = Self { path: parent.path().join(name), _parent: parent };
        pack.write("pack.ron", manifest);
        pack
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn key(&self) -> &str {
        self.path.to_str().unwrap()
    }

    pub fn load(&self) -> Result<Rules, Faults> {
        load(&[self.key()])
    }

    #[track_caller]
    pub fn rules(&self) -> Arc<Rules> {
        rules_with(&[self.key()])
    }

    #[track_caller]
    pub fn report(&self) -> String {
        self.load().map(drop).unwrap_err().to_string().replace('\\', "/")
    }
}

pub fn load(packs: &[&str]) -> Result<Rules, Faults> {
    Rules::load(&packs.iter().copied().fold(Packs::default(), Packs::with))
}

#[track_caller]
pub fn rules_with(packs: &[&str]) -> Arc<Rules> {
    Arc::new(load(packs).unwrap_or_else(|faults| panic!("{faults}")))
}

/// The empty room, with more in it. Each of `squares` is a column, a row and its fields.
pub fn furnished(squares: &[(i32, i32, &str)]) -> Arc<Rules> {
    let square = |(x, y, fields): &(i32, i32, &str)| {
        let floor = if fields.contains("terrain") { "" } else { r#"terrain: "floor","# };
        format!("({x}, {y}): ({floor} {fields}),")
    };
    let squares: String = squares.iter().map(square).collect();
    Mod::new(&format!(r#"(levels: [Patch(id: "trial", squares: {{{squares}}})])"#)).rules()
}
