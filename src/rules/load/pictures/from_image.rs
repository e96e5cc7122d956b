//! Reads frames from a PNG in a pack, or from a rectangle of one.

use std::{cell::RefCell, io::Cursor};

use image::{DynamicImage, ImageFormat, ImageReader, Limits, RgbaImage, imageops};

use super::strip::{MAX_FRAMES, MAX_SIDE, MAX_STILL_SIDE, SpriteFault, Strip, fits, too_large};
use crate::rules::{
    defs::ImageRect,
    fault::Fault,
    load::{folder::PackFolder, tree::RonNode},
};

/// The longest side of a PNG of which sprites take rectangles.
const MAX_SHEET_SIDE: u32 = 4096;

/// The PNGs of a load. Sheets are kept, since many sprites take rectangles of one.
pub(super) struct Images<'a> {
    /// The folder of each pack, by its index in the load order.
    folders: &'a [&'a PackFolder],
    sheets: RefCell<Vec<((usize, String), RgbaImage)>>,
}

impl<'f> Images<'f> {
    /// The most pixels that the sheets of one load may have in all.
    const MAX_SHEET_PIXELS: usize = 64_000_000;

    pub(super) fn new(folders: &'f [&'f PackFolder]) -> Self {
        Self { folders, sheets: RefCell::default() }
    }

    fn decode(
        &self,
        path: &RonNode,
        (width, height): (u32, u32),
        too_large: Fault,
    ) -> Result<RgbaImage, Fault> {
        let bytes =
            self.folders[path.span.file.layer].read_named(path.key(), &PackFolder::PICTURES)?;
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(width), Some(height));
        let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        reader.limits(limits);
        reader.decode().map(DynamicImage::into_rgba8).map_err(|error| match error {
            image::ImageError::Limits(_) => too_large,
            _ => Fault::new(format!("{} is not a PNG that can be read: {error}", path.key())),
        })
    }

    fn part_of_sheet(
        &self,
        path: &RonNode,
        (x, y, width, height): ImageRect,
    ) -> Result<RgbaImage, Fault> {
        let (key, mut sheets) =
            ((path.span.file.layer, path.key().to_owned()), self.sheets.borrow_mut());
        if sheets.iter().all(|(it, _)| *it != key) {
            let too_large =
                Fault::new(format!("a sheet is at most {MAX_SHEET_SIDE} pixels a side"));
            if sheets.iter().map(|(_, it)| it.len() / 4).sum::<usize>() > Self::MAX_SHEET_PIXELS {
                return Err(Fault::new(format!(
                    "the sheets hold at most {} pixels in all",
                    Self::MAX_SHEET_PIXELS
                )));
            }
            sheets.push((
                key.clone(),
                self.decode(path, (MAX_SHEET_SIDE, MAX_SHEET_SIDE), too_large)?,
            ));
        }
        let sheet = &sheets[sheets.iter().position(|(it, _)| *it == key).unwrap_or_default()].1;
        if x.saturating_add(width) > sheet.width() || y.saturating_add(height) > sheet.height() {
            let fault = Fault::new(format!(
                "this `rect` runs off {}, which is {} × {}",
                path.key(),
                sheet.width(),
                sheet.height()
            ));
            return Err(fault.help("it is `(left, top, width, height)`".to_owned()));
        }
        Ok(imageops::crop_imm(sheet, x, y, width, height).to_image())
    }
}

/// `sizes` are those that a frame may have, newest first. The oldest that fits is taken, so that a PNG keeps its meaning
/// when the sprite is redrawn. With none, frames are square if they can be.
pub(super) fn from_image<'a>(
    (path, rect): (&'a RonNode, Option<ImageRect>),
    sizes: &[(u32, u32)],
    images: &Images,
) -> Result<Strip, SpriteFault<'a>> {
    let near = path.key();
    let (strip, name) = match rect {
        Some(rect) => (images.part_of_sheet(path, rect), "its `rect`"),
        None => (images.decode(path, (MAX_SIDE * MAX_FRAMES, MAX_STILL_SIDE), too_large()), near),
    };
    let strip = strip.map_err(|fault| (near, fault))?;

    let (across, down) = (strip.width(), strip.height());
    let divides =
        |&(width, height): &(u32, u32)| down == height && across.checked_rem(width) == Some(0);
    let guess = if divides(&(down, down)) { (down, down) } else { (across, down) };
    let (width, height) =
        sizes.iter().copied().rfind(divides).or(sizes.first().copied()).unwrap_or(guess);
    if !divides(&(width, height)) {
        let message =
            format!("{name} is {across} × {down}, and this sprite's frames are {width} × {height}");
        let help = "put the frames side by side, or give their `size: (width, height)`";
        return Err((near, Fault::new(message).help(help.to_owned())));
    }
    if !fits((width, height), across / width) {
        return Err((near, too_large()));
    }
    Ok(Strip { pixels: strip, width })
}
