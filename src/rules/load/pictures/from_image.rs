//! Reads frames from a PNG in a pack.

use std::io::Cursor;

use image::{ImageFormat, ImageReader, Limits};

use super::strip::{MAX_FRAMES, MAX_SIDE, MAX_STILL_SIDE, SpriteFault, Strip, fits, too_large};
use crate::rules::{
    fault::Fault,
    load::{folder::PackFolder, tree::RonNode},
};

/// `sizes` are those that a frame may have, newest first. The oldest that fits is taken, so that a PNG keeps its meaning
/// when the sprite is redrawn. With none, frames are square if they can be.
pub(super) fn from_image<'a>(
    path: &'a RonNode,
    sizes: &[(u32, u32)],
    folder: &PackFolder,
) -> Result<Strip, SpriteFault<'a>> {
    let (near, name) = (path.key(), path.key().replace('\\', "/"));
    let bytes = folder.read_named(&name, &PackFolder::PICTURES).map_err(|fault| (near, fault))?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) =
        (Some(MAX_SIDE * MAX_FRAMES), Some(MAX_STILL_SIDE));
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    reader.limits(limits);
    let strip = reader.decode().map_err(|error| match error {
        image::ImageError::Limits(_) => (near, too_large()),
        _ => (near, Fault::new(format!("{name} is not a PNG that can be read: {error}"))),
    })?;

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
    Ok(Strip { pixels: strip.into_rgba8(), width })
}
