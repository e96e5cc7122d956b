//! Rules in temporary folders. The tests of the command, in `tests/`, share this file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

/// A copy of `assets/` to edit.
pub(crate) struct Draft(pub TempDir);

impl Draft {
    pub(crate) fn new() -> Self {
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

    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    pub(crate) fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.0.path().join(file), contents).unwrap();
        self
    }

    pub(crate) fn edit(&self, file: &str, from: &str, to: &str) -> &Self {
        let text = self.read(file);
        assert!(text.contains(from), "{file} does not contain {from}");
        self.write(file, text.replacen(from, to, 1))
    }
}

/// A pack in a folder of its own, whose name has a space and an accent in it.
pub(crate) struct Mod {
    _parent: TempDir,
    pub path: PathBuf,
}

impl Mod {
    pub(crate) fn new(manifest: &str) -> Self {
        Self::called("mon pâté", manifest)
    }

    pub(crate) fn called(name: &str, manifest: &str) -> Self {
        let parent = TempDir::new().unwrap();
        let pack = Self { path: parent.path().join(name), _parent: parent };
        pack.write("pack.ron", manifest);
        pack
    }

    pub(crate) fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub(crate) fn key(&self) -> &str {
        self.path.to_str().unwrap()
    }
}

/// The text of a pack that changes rows of the plain fountain's table.
pub(crate) fn quaff_rows(rows: &str) -> String {
    format!(r#"(rules: [Patch(id: "quaff_plain", rows: [{rows}])])"#)
}
