//! The commands for people who write packs.

use std::{
    fs,
    io::Cursor,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_json::json;

use super::{Failure, complain, print};
use crate::{
    game::Scene,
    rules::{BadInput, Fault, Faults, Packs, Rules, embedded_files},
};

const STARTER: &str = include_str!("../../assets/starter/pack.ron");

pub(super) fn check(packs: &Packs, json: bool) -> Result<(), Failure> {
    let loaded = Rules::load(packs).map(Arc::new);
    let warnings =
        loaded.iter().flat_map(|rules| [rules.warnings().to_vec(), Scene::missing(rules)].concat());
    let warnings: Vec<Fault> = warnings.collect();
    if json {
        let faults: Vec<_> = loaded.as_ref().err().into_iter().flat_map(Faults::iter).collect();
        print(
            &json!({ "ok": loaded.is_ok(), "faults": faults, "warnings": warnings }).to_string(),
        )?;
    } else if loaded.is_ok() {
        warnings.iter().for_each(|warning| complain(format_args!("{warning}\n")));
        print(&match warnings.len() {
            0 => "The rules are sound.".to_owned(),
            1 => "The rules are sound, with 1 warning.".to_owned(),
            count => format!("The rules are sound, with {count} warnings."),
        })?;
    }
    Ok(loaded.map(drop)?)
}

pub(super) fn new_mod(folder: &Path) -> Result<(), Failure> {
    let name = folder.file_name().map_or("My pack".into(), |name| name.to_string_lossy());
    let name = ron::to_string(&name.replace(char::is_control, " ")).unwrap_or_default();
    write_new(
        folder,
        [("pack.ron".into(), STARTER.replacen("\"My pack\"", &name, 1).into_bytes())],
    )?;
    let folder = folder.display();
    print(&format!(
        "Wrote a pack in {folder}. Edit its pack.ron while this runs:\n\n  scrywell hall --mod \"{folder}\""
    ))
}

/// The built-in files as they are, and each sprite of `rules` as a PNG.
pub(super) fn export(rules: &Rules, folder: &Path) -> Result<(), Failure> {
    let mut files: Vec<_> = embedded_files()
        .into_iter()
        .map(|(path, bytes)| (path.to_owned(), bytes.to_vec()))
        .collect();
    for sprite in rules.sprites.values() {
        let mut png = Cursor::new(Vec::new());
        let encoded = sprite.picture.strip.write_to(&mut png, image::ImageFormat::Png);
        encoded
            .map_err(|error| Failure::Machine(format!("cannot encode `{}`: {error}", sprite.id)))?;
        files.push((Path::new("png").join(format!("{}.png", sprite.id)), png.into_inner()));
    }
    let count = files.len();
    write_new(folder, files)?;
    print(&format!("Wrote {count} files to {}. The sprites are in png/.", folder.display()))
}

/// Writes nothing at all if any of the files is there already.
fn write_new(
    folder: &Path,
    files: impl IntoIterator<Item = (PathBuf, Vec<u8>)>,
) -> Result<(), Failure> {
    let files: Vec<_> = files.into_iter().map(|(path, bytes)| (folder.join(path), bytes)).collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(
            BadInput(format!("{} already exists, so nothing was written", path.display())).into()
        );
    }
    files.iter().try_for_each(|(path, bytes)| {
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(path, bytes));
        written
            .map_err(|error| Failure::Machine(format!("cannot write {}: {error}", path.display())))
    })
}
