//! The `record` command: renders Gallery scenes to GIF, PNG and WAV files.

use std::{error::Error, io::Cursor, path::Path};

use image::{ImageFormat, RgbaImage, imageops};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator, ProgressStyle};

use super::{
    failure::Failure,
    gif_writer::GifWriter,
    output::may_write,
    wav_writer::wav_of,
    window::{self, LaunchRules},
};
use crate::{
    game::{headless::Scene, storage::write_whole},
    rules::BadInput,
    view::recorder::{KeyScript, SceneRecorder, SoundRecorder},
};

const SHEET_COLUMNS: usize = 8;
/// The left, top, width and height of the part of a frame that a contact sheet keeps: the stage.
const MIDDLE: [u32; 4] = [120, 36, 720, 600];
/// A strip's frames shrink by the first factor, and a sheet of peaks by the second. A close-up loses nothing by either.
const SHRINK: (u32, u32) = (2, 3);

/// The bytes of a finished file, or why it could not be made.
type Encoded = Result<Vec<u8>, Box<dyn Error>>;

/// Writes `scenes` to `out`: one GIF or WAV of them all, or a PNG contact sheet with each scene's key frame (its `peak`).
/// With `strip`, each scene has a row of frames in the PNG. A GIF begins with `play`, if there is any: keys and a seed.
pub(super) fn record(
    launch: LaunchRules,
    play: Option<(KeyScript, u64)>,
    scenes: &[Scene],
    out: &Path,
    strip: bool,
    force: bool,
) -> Result<(), Failure> {
    let (endings, option): (&[_], _) = match () {
        () if play.is_some() => (&["gif"], "with --keys, "),
        () if strip => (&["png"], "with --strip, "),
        () => (&["gif", "png", "wav"], ""),
    };
    let ending = out.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    if !endings.contains(&&*ending) {
        let endings = endings.join(" or .");
        return Err(BadInput(format!("{option}`{}` must end in .{endings}", out.display())).into());
    }
    let failed = |cause: &dyn std::fmt::Display| {
        Failure::Other(format!("cannot write {}: {cause}", out.display()))
    };
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.is_dir();
    if let Some(folder) = out.parent().filter(is_missing) {
        return Err(failed(&format!("there is no folder {}", folder.display())));
    }

    let overwrite = may_write([out], force)?;
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix} {msg}");
    let progress = ProgressBar::new(scenes.len() as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    let scenes = scenes.iter().progress_with(progress.clone());
    let scenes = scenes.inspect(|scene| progress.set_prefix(scene.id.clone()));
    let camera = |launch| SceneRecorder::new(window::offscreen(launch));
    let encoded = match &*ending {
        "gif" => film(&mut camera(launch), play, scenes, &progress),
        "png" => stills(&mut camera(launch), scenes, strip),
        _ => wav_of(&SoundRecorder::new(launch.rules).record(scenes)).map_err(Into::into),
    };
    Ok(write_whole(out, encoded.map_err(|error| failed(&error))?, overwrite)?)
}

fn film<'a>(
    recorder: &mut SceneRecorder,
    play: Option<(KeyScript, u64)>,
    scenes: impl Iterator<Item = &'a Scene>,
    progress: &ProgressBar,
) -> Encoded {
    let mut film = GifWriter::new(Vec::new())?;
    if let Some((keys, seed)) = play {
        for (nth, frame) in recorder.film_play(&keys, seed).enumerate() {
            progress.set_message(format!("frame {nth}"));
            film.add(&frame?)?;
        }
    }
    for scene in scenes {
        for (nth, frame) in recorder.film(scene).enumerate() {
            progress.set_message(format!("frame {nth}"));
            film.add(&frame?)?;
        }
    }
    Ok(film.finish()?)
}

fn stills<'a>(
    recorder: &mut SceneRecorder,
    scenes: impl ExactSizeIterator<Item = &'a Scene>,
    strip: bool,
) -> Encoded {
    let mut frames = Vec::new();
    if strip || scenes.len() > 1 {
        recorder.hide_the_interface();
    }

    for scene in scenes {
        frames.extend(recorder.stills(scene, if strip { SHEET_COLUMNS as u32 } else { 1 })?);
    }
    let picture = if frames.len() == 1 {
        frames.remove(0)
    } else {
        sheet(&frames, if strip { SHRINK.0 } else { SHRINK.1 })
    };
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

fn sheet(frames: &[RgbaImage], shrink: u32) -> RgbaImage {
    let [left, top, width, height] = MIDDLE;
    let (across, down) = (width / shrink, height / shrink);
    let (columns, rows) = (frames.len().min(SHEET_COLUMNS), frames.len().div_ceil(SHEET_COLUMNS));
    let mut sheet = RgbaImage::new(across * columns as u32, down * rows as u32);
    for (nth, frame) in frames.iter().enumerate() {
        let middle = imageops::crop_imm(frame, left, top, width, height);
        let small = imageops::resize(&*middle, across, down, imageops::Nearest);
        let (x, y) = ((nth % columns) as u32 * across, (nth / columns) as u32 * down);
        imageops::replace(&mut sheet, &small, x.into(), y.into());
    }
    sheet
}
