//! Which folder the base rules come from, when the command line does not say.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use crate::rules::text::shown;

/// The working folder and those above it, by paths that are relative to it.
fn upwards() -> impl Iterator<Item = PathBuf> {
    let levels = env::current_dir().map_or(1, |here| here.ancestors().count());
    (0..levels).map(|up| std::iter::repeat_n("..", up).collect())
}

/// The `assets` folder of a checkout of this game, if the working folder is in one or Cargo points to one.
pub(super) fn checkout_assets() -> Option<PathBuf> {
    let is_ours = |root: &PathBuf| {
        let name = concat!("[package]\nname = \"", env!("CARGO_PKG_NAME"), "\"");
        fs::read_to_string(root.join("Cargo.toml"))
            .is_ok_and(|manifest| manifest.replace('\r', "").contains(name))
    };
    let roots = upwards().chain(env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from));
    roots.filter(is_ours).map(|root| root.join("assets")).find(|assets| assets.is_dir())
}

/// A note for the user if the working folder is beside or inside a copy of the base rules other than `in_force`.
pub(super) fn unused_copy(in_force: Option<&Path>) -> Option<String> {
    let is_a_copy = |folder: &PathBuf| {
        ["rules/quaff.ron", "art/palette.ron"].iter().all(|it| folder.join(it).is_file())
    };
    let in_force = in_force.and_then(|it| it.canonicalize().ok());
    let nearby =
        [PathBuf::from("assets")].into_iter().chain(upwards().map(|it| Path::new(".").join(it)));
    let copy = nearby.filter(is_a_copy).find(|it| it.canonicalize().ok() != in_force)?;
    let copy = shown(&copy.components().collect::<PathBuf>());
    Some(format!(
        "note: the rules in the folder {copy} are not in force; to use them, add --assets {copy}"
    ))
}
