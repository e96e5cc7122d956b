//! Writes scenes to GIF and PNG files.

use std::{fs, path::Path, sync::Arc};

use bevy::platform::collections::HashMap;
use color_quant::NeuQuant;
use image::{RgbaImage, imageops};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator, ProgressStyle};

use super::{Failure, window};
use crate::{
    game::Scene,
    rules::{BadInput, Rules},
    view::Recorder,
};

const SHEET_COLUMNS: u32 = 8;
/// The middle of the world, which is all of a peak that the sheet keeps.
const THUMBNAIL: (u32, u32) = (576, 480);
/// The world is drawn at three pixels to an art pixel, so this loses nothing.
const SHEET_SHRINK: u32 = 3;
/// The palette's last entry stands for a pixel that has not changed.
const UNCHANGED: u8 = 255;

/// Several scenes make one film, or a sheet of their peaks.
pub(super) fn record(rules: Arc<Rules>, scenes: &[Scene], out: &Path) -> Result<(), Failure> {
    let format = out.extension().map(|end| end.to_string_lossy().to_lowercase());
    if !matches!(format.as_deref(), Some("gif" | "png")) {
        return Err(BadInput(format!("`{}` must end in .gif or .png", out.display())).into());
    }
    let failed = |cause: &dyn std::fmt::Display| {
        Failure::Machine(format!("cannot write {}: {cause}", out.display()))
    };
    if let Some(folder) =
        out.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
    {
        return Err(failed(&format!("there is no folder {}", folder.display())));
    }
    let mut recorder = Recorder::new(window::offscreen(rules));
    let lost = || failed(&"a frame could not be read from the graphics driver");
    let style = ProgressStyle::with_template("{spinner} scene {pos}/{len} {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let progress = ProgressBar::new(scenes.len() as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    let scenes = scenes
        .iter()
        .inspect(|scene| progress.set_message(scene.id.clone()))
        .progress_with(progress.clone());
    if format.as_deref() == Some("png") {
        let peaks: Option<Vec<_>> = scenes.map(|scene| recorder.peak(scene)).collect();
        return sheet(peaks.ok_or_else(lost)?)
            .save_with_format(out, image::ImageFormat::Png)
            .map_err(|error| failed(&error));
    }
    let films: Option<Vec<_>> =
        scenes.map(|scene| recorder.film(scene, || progress.tick())).collect();
    let bytes = encode_gif(&films.ok_or_else(lost)?.into_iter().flatten().collect::<Vec<_>>())
        .map_err(|error| failed(&error))?;
    fs::write(out, bytes).map_err(|error| failed(&error))
}

fn sheet(mut peaks: Vec<RgbaImage>) -> RgbaImage {
    if peaks.len() == 1 {
        return peaks.remove(0);
    }
    let (width, height) = (THUMBNAIL.0 / SHEET_SHRINK, THUMBNAIL.1 / SHEET_SHRINK);
    let mut sheet = RgbaImage::new(
        width * SHEET_COLUMNS,
        height * (peaks.len() as u32).div_ceil(SHEET_COLUMNS),
    );
    for (nth, peak) in (0..).zip(&peaks) {
        let middle = imageops::crop_imm(
            peak,
            (Recorder::WORLD.x - THUMBNAIL.0) / 2,
            0,
            THUMBNAIL.0,
            THUMBNAIL.1,
        );
        let small = imageops::resize(&*middle, width, height, imageops::Nearest);
        imageops::replace(
            &mut sheet,
            &small,
            (nth % SHEET_COLUMNS * width).into(),
            (nth / SHEET_COLUMNS * height).into(),
        );
    }
    sheet
}

/// One palette serves the whole film, and each frame holds only the pixels that changed.
fn encode_gif(frames: &[RgbaImage]) -> Result<Vec<u8>, gif::EncodingError> {
    const SAMPLE_EVERY: usize = 211;
    let samples: Vec<u8> = frames
        .iter()
        .flat_map(|frame| frame.pixels().step_by(SAMPLE_EVERY))
        .flat_map(|pixel| pixel.0)
        .collect();
    let palette = NeuQuant::new(1, UNCHANGED.into(), &samples);
    let (width, height) =
        frames.first().map_or((1, 1), |frame| (frame.width() as u16, frame.height() as u16));
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let (mut nearest, mut showing) =
        (HashMap::new(), vec![UNCHANGED; usize::from(width) * usize::from(height)]);
    for frame in frames {
        let change = |(pixel, shown): (&image::Rgba<u8>, &mut u8)| {
            let index = *nearest.entry(pixel.0).or_insert_with(|| palette.index_of(&pixel.0) as u8);
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        };
        let changes: Vec<u8> = frame.pixels().zip(&mut showing).map(change).collect();
        let mut frame = gif::Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
        (frame.delay, frame.dispose) =
            ((Recorder::FRAME.as_millis() / 10) as u16, gif::DisposalMethod::Keep);
        encoder.write_frame(&frame)?;
    }
    encoder.into_inner()
}
