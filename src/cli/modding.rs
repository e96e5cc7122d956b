//! The commands for people who write packs.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_json::json;

use super::{
    args::RuleArgs,
    failure::Failure,
    output::{may_write, print, print_error},
    wav_writer::wav_of,
};
use crate::{
    game::{
        headless::{Scene, Trial},
        storage::write_whole,
    },
    rules::{Fault, Faults, Packs, Rules, load::embedded_files, origin::PackOrigin, text::shown},
    view::{intent::taken_keys, missing_letters, sound::render},
};

const STARTER: &str = include_str!("../../assets/starter/pack.ron");

/// The work that `check` spends on weighing actions and trying scenes, which takes about a second.
const CHECK_WORK: usize = 30_000_000;

pub(super) fn check(packs: &Packs, json: bool) -> Result<(), Failure> {
    let loaded = Rules::load(packs).map(|mut rules| {
        rules.allowance = Some(Arc::new(CHECK_WORK.into()));
        Arc::new(rules)
    });
    let warnings = loaded.iter().flat_map(|rules| {
        [
            rules.warnings().to_vec(),
            Trial::unweighable_actions(rules),
            Scene::missing(rules),
            missing_letters(rules),
            taken_keys(rules),
        ]
        .concat()
    });
    let (warnings, origins): (Vec<Fault>, _) = (warnings.collect(), packs.origins());
    if json {
        let faults: Vec<_> = loaded.as_ref().err().into_iter().flat_map(Faults::iter).collect();
        let origin = |it: &PackOrigin| json!({ "name": it.name, "source": it.source, "folder": it.folder.as_deref().map(Path::to_string_lossy) });
        let in_force: Vec<_> = origins.iter().map(origin).collect();
        print(&json!({ "ok": loaded.is_ok(), "faults": faults, "warnings": warnings, "rules": in_force }).to_string())?;
        return Ok(loaded.map(drop)?);
    }
    print(&format!("Base rules: {}. --assets DIR uses others.", origins[0]))?;
    origins[1..]
        .iter()
        .try_for_each(|pack| print(&format!("Pack `{}`: {pack}.", shown(Path::new(&pack.name)))))?;
    if loaded.is_ok() {
        warnings.iter().for_each(|warning| print_error(format_args!("{warning}\n")));
        print(&match warnings.len() {
            0 => "The rules are sound.".to_owned(),
            1 => "The rules are sound, with 1 warning.".to_owned(),
            count => format!("The rules are sound, with {count} warnings."),
        })?;
    }
    Ok(loaded.map(drop)?)
}

/// Writes a starter pack in `folder`. It requires the packs given with `--mod`.
pub(super) fn new_mod(folder: &Path, over: &RuleArgs, force: bool) -> Result<(), Failure> {
    let name = folder.file_name().map_or("My pack".into(), |name| name.to_string_lossy());
    let name = ron::to_string(&name.replace(char::is_control, " ")).unwrap_or_default();
    let required: Vec<_> = over.mods.iter().map(|pack| Packs::name_in(pack)).collect();
    let requires = format!("requires: {}", ron::to_string(&required).unwrap_or_default());
    let text = STARTER.replacen("requires: []", &requires, 1).replacen("\"My pack\"", &name, 1);
    write_all(folder, vec![("pack.ron".into(), text.into_bytes())], force)?;

    let assets = over.assets.iter().map(|path| ("assets", path.as_path()));
    let mods = over.mods.iter().map(Path::new).chain([folder]).map(|path| ("mod", path));
    let flags: String =
        assets.chain(mods).map(|(flag, path)| format!(" --{flag} \"{}\"", shown(path))).collect();
    print(&format!(
        "Wrote a pack in {}. Edit its pack.ron while this runs:\n\n  scrywell hall{flags}",
        shown(folder)
    ))
}

/// Writes the built-in asset files to `folder` unchanged, each sprite of `rules` as a PNG, and each sound as a WAV.
pub(super) fn export(rules: &Rules, folder: &Path, force: bool) -> Result<(), Failure> {
    let mut files: Vec<_> = embedded_files()
        .into_iter()
        .map(|(path, bytes)| (path.to_owned(), bytes.to_vec()))
        .collect();
    for sprite in rules.sprites.values() {
        let states = sprite
            .states
            .iter()
            .map(|(name, state)| (format!("{}.{name}", sprite.id), &state.picture));
        for (name, picture) in states.chain([(sprite.id.to_string(), &sprite.picture)]) {
            let mut png = Cursor::new(Vec::new());
            let encoded = picture.strip.write_to(&mut png, image::ImageFormat::Png);
            encoded.map_err(|error| Failure::Other(format!("cannot encode `{name}`: {error}")))?;
            files.push((Path::new("png").join(format!("{name}.png")), png.into_inner()));
        }
    }
    for sound in rules.sounds.values() {
        for take in 0..sound.take_count() {
            let name =
                if take == 0 { sound.id.to_string() } else { format!("{}.{}", sound.id, take + 1) };
            let wav = wav_of(&render(sound, take));
            let wav =
                wav.map_err(|error| Failure::Other(format!("cannot encode `{name}`: {error}")))?;
            files.push((Path::new("wav").join(format!("{name}.wav")), wav));
        }
    }
    let count = files.len();
    write_all(folder, files, force)?;
    print(&format!(
        "Wrote {count} files to {}. The sprites are in png/, and the sounds in wav/.",
        shown(folder)
    ))
}

/// Without `force`, it writes nothing at all if any of the files is there already.
fn write_all(folder: &Path, files: Vec<(PathBuf, Vec<u8>)>, force: bool) -> Result<(), Failure> {
    let overwrite = may_write(files.iter().map(|(path, _)| folder.join(path)), force)?;
    Ok(files
        .into_iter()
        .try_for_each(|(path, bytes)| write_whole(&folder.join(path), bytes, overwrite))?)
}
