//! Gives each sprite its pixels, from its rows of colour keys or from a PNG.

use std::{io::Cursor, path::Path, sync::Arc};

use bevy::{color::ColorToPacked, platform::collections::HashMap};
use image::{ImageFormat, ImageReader, Limits, Pixel, RgbaImage, imageops};

use super::{
    entries::RawDefinitions, folder::PackFolder, packs::PackLayer, strays::ends_in, tree::RonNode,
};
use crate::rules::{
    defs::{Picture, SpriteDef},
    fault::Fault,
    id::Kind,
    rule_set::Rules,
    text::suggest,
};

/// The most pixels along either side of a frame.
const MAX_SIDE: u32 = 128;
const MAX_FRAMES: u32 = 32;
const MAX_PIXELS_IN_ALL: usize = 16_000_000;

/// The RGBA colour for each key, the character that stands for a pixel in a sprite's rows.
type Palette = HashMap<char, [u8; 4]>;

/// A fault in a sprite, after the text in its definition that the fault should point at.
type SpriteFault<'a> = (&'a str, Fault);

pub(super) fn paint_all(
    rules: &mut Rules,
    entries: &RawDefinitions,
    layers: &[PackLayer],
    faults: &mut Vec<Fault>,
) {
    let palette: Palette =
        rules.colors.values().map(|def| (def.key, def.color.to_u8_array())).collect();
    let mut pixels = 0;
    for sprite in rules.sprites.values_mut() {
        let Ok(lineage) = entries.lineage(SpriteDef::KIND, sprite.id.as_str()) else { continue };
        // The nearest definition in the `like` chain with any art wins, so own rows beat an inherited image.
        let artist =
            lineage.iter().position(|it| it.field("image").or(it.field("frames")).is_some());
        let image =
            artist.and_then(|nth| lineage[nth].field("image")).filter(|it| it.text().is_some());
        let painted = match image {
            Some(path) => from_image(sprite, path, &layers[path.span.file.layer].folder),
            None => from_rows(sprite, &palette),
        };
        // An image already has the right colours, so it ignores any `swap` or `fallen` from further up the chain.
        let applies = |field| {
            image.is_none() || lineage.iter().position(|it| it.field(field).is_some()) <= artist
        };
        let changes = ["swap", "fallen"].map(applies);
        let has_a_needless_size = lineage.iter().all(|it| it.field("image").is_none())
            && sprite.size.zip(grid_size(sprite)).is_some_and(|(given, drawn)| given != drawn);
        let painted = match has_a_needless_size {
            true => Err((
                "size",
                Fault::new("`size` is for an `image`; `frames` are the size that they are drawn"),
            )),
            false => painted,
        };
        match painted.and_then(|(strip, width)| finish(sprite, strip, width, &palette, changes)) {
            Ok(picture) => {
                pixels += picture.strip.len() / 4;
                sprite.picture = Arc::new(picture);
            }
            Err((near, fault)) => {
                let found = lineage.iter().find_map(|entry| entry.search(near));
                faults.push(fault.at(&found.unwrap_or(lineage[0]).span));
            }
        }
        if pixels > MAX_PIXELS_IN_ALL || faults.len() >= Fault::MAX_REPORTED {
            let message = format!("the sprites hold at most {MAX_PIXELS_IN_ALL} pixels in all");
            return faults.extend(
                (pixels > MAX_PIXELS_IN_ALL).then(|| Fault::new(message).at(&lineage[0].span)),
            );
        }
    }
}

fn too_large() -> Fault {
    Fault::new(format!("a sprite has 1 to {MAX_FRAMES} frames of 1 to {MAX_SIDE} pixels a side"))
}

fn fits((width, height): (u32, u32), frames: u32) -> bool {
    [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side))
        && (1..=MAX_FRAMES).contains(&frames)
}

fn grid_size(sprite: &SpriteDef) -> Option<(u32, u32)> {
    let rows = sprite.frames.first()?;
    Some((rows.first()?.chars().count() as u32, rows.len() as u32))
}

fn color<'a>(palette: &Palette, key: char, text: &'a str) -> Result<[u8; 4], SpriteFault<'a>> {
    palette
        .get(&key)
        .copied()
        .ok_or_else(|| (text, Fault::new(format!("no colour has the key `{key}`"))))
}

/// Draws a sprite from its rows of colour keys. Returns the frames side by side, and the width of one.
fn from_rows<'a>(
    sprite: &'a SpriteDef,
    palette: &Palette,
) -> Result<(RgbaImage, u32), SpriteFault<'a>> {
    let missing = || ("frames", Fault::new("a sprite needs `frames` or an `image`"));
    let ((width, height), frames) =
        (grid_size(sprite).ok_or_else(missing)?, sprite.frames.len() as u32);
    if !fits((width, height), frames) {
        return Err(("frames", too_large()));
    }
    let mut strip = RgbaImage::new(width * frames, height);
    for (frame, rows) in (0..).zip(&sprite.frames) {
        if rows.len() != height as usize {
            return Err(("frames", Fault::new(format!("not every frame is {height} rows high"))));
        }
        for (y, row) in (0..).zip(rows) {
            if row.chars().count() != width as usize {
                return Err((
                    row,
                    Fault::new(format!("this row is not {width} wide, as the first is")),
                ));
            }
            for (x, key) in (0..).zip(row.chars()) {
                strip[(frame * width + x, y)].0 = color(palette, key, row)?;
            }
        }
    }
    Ok((strip, width))
}

fn from_image<'a>(
    sprite: &SpriteDef,
    path: &'a RonNode,
    folder: &PackFolder,
) -> Result<(RgbaImage, u32), SpriteFault<'a>> {
    let (near, name) = (path.key(), path.key().replace('\\', "/"));
    let bytes = folder.read(Path::new(&name)).map_err(|fault| {
        let files = folder.list().unwrap_or_default().files;
        let pictures = files.iter().filter(|it| ends_in(it, "png"));
        (near, fault.or_help(suggest(&name, pictures.map(|it| it.to_string_lossy()))))
    })?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) =
        (Some(MAX_SIDE * MAX_FRAMES), Some(MAX_SIDE));
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    reader.limits(limits);
    let strip = reader.decode().map_err(|error| match error {
        image::ImageError::Limits(_) => (near, too_large()),
        _ => (near, Fault::new(format!("{name} is not a PNG that can be read: {error}"))),
    })?;
    let (across, down) = (strip.width(), strip.height());
    let squares = (across % down == 0).then_some((down, down));
    let (width, height) = sprite.size.or(grid_size(sprite)).or(squares).unwrap_or((across, down));
    if down != height || across.checked_rem(width) != Some(0) {
        let message =
            format!("{name} is {across} × {down}, and this sprite's frames are {width} × {height}");
        let help = "put the frames side by side, or give their `size: (width, height)`";
        return Err((near, Fault::new(message).help(help.to_owned())));
    }
    if !fits((width, height), across / width) {
        return Err((near, too_large()));
    }
    Ok((strip.into_rgba8(), width))
}

/// Applies the sprite's `swap` and `fallen` to `strip`, and looks up its `glow` colours.
fn finish<'a>(
    sprite: &'a SpriteDef,
    mut strip: RgbaImage,
    width: u32,
    palette: &Palette,
    [swaps, falls]: [bool; 2],
) -> Result<Picture, SpriteFault<'a>> {
    let colors = |keys: &'a str| {
        keys.chars().map(|key| color(palette, key, keys)).collect::<Result<Vec<_>, _>>()
    };
    let (from, to) = (colors(&sprite.swap.0)?, colors(&sprite.swap.1)?);
    if from.len() != to.len() {
        return Err(("swap", Fault::new("the two halves of `swap` differ in length")));
    }
    let swap: HashMap<_, _> = from.into_iter().zip(to).rev().collect();
    for pixel in strip.pixels_mut().filter(|_| swaps && !swap.is_empty()) {
        pixel.0 = swap.get(&pixel.0).copied().unwrap_or(pixel.0);
    }
    if sprite.fallen && falls {
        strip = fell(&strip, width);
    }
    let mut glow = colors(&sprite.glow)?;
    glow.sort_unstable();
    glow.dedup();
    Ok(Picture { strip, width, glow })
}

/// The picture of a `fallen` sprite: its first frame, upside down and drained of colour.
fn fell(strip: &RgbaImage, width: u32) -> RgbaImage {
    let mut body =
        imageops::flip_vertical(&*imageops::crop_imm(strip, 0, 0, width, strip.height()));
    for pixel in body.pixels_mut() {
        let grey = u16::from(pixel.to_luma().0[0]);
        pixel.apply_without_alpha(|channel| ((u16::from(channel) + grey) * 2 / 5) as u8);
    }
    // Once flipped, the empty rows above the figure lie below it, so move it down to the floor.
    let rows =
        body.rows().rposition(|mut row| row.any(|pixel| pixel.0[3] > 0)).map_or(1, |last| last + 1);
    let mut lying = RgbaImage::new(width, strip.height());
    imageops::replace(&mut lying, &body, 0, i64::from(strip.height()) - rows as i64);
    lying
}
