//! Draws frames from their rows of colour keys, and sets heads on a shared body.

use image::{RgbaImage, imageops};

use super::{
    recolour::{Palette, Swap},
    strip::{MAX_FRAMES, SpriteFault, Strip, fits, too_large},
};
use crate::rules::{
    defs::{KeyGrid, SpriteDef},
    fault::Fault,
};

/// The heads that go on a body's frames, and the colours of its clothes. A sprite with no heads has an empty one.
#[derive(Default)]
pub(super) struct Costume {
    heads: Vec<RgbaImage>,
    /// Each character that marks a head's place, with which head that is and whether it goes behind the body.
    markers: Vec<(char, usize, bool)>,
    clothes: Swap,
}

impl Costume {
    pub(super) fn of<'a>(
        sprite: &'a SpriteDef,
        palette: &Palette,
    ) -> Result<Self, SpriteFault<'a>> {
        let marks = |keys: &'a str, is_behind| {
            keys.chars().enumerate().map(move |(nth, key)| (key, nth, is_behind))
        };
        let markers: Vec<_> =
            marks(&sprite.head_keys.0, false).chain(marks(&sprite.head_keys.1, true)).collect();
        if sprite.heads.len() > MAX_FRAMES as usize {
            return Err(("heads", Fault::new(format!("a sprite has at most {MAX_FRAMES} heads"))));
        }
        if let Some((key, ..)) = markers.iter().find(|(_, nth, _)| *nth >= sprite.heads.len()) {
            return Err(("head_keys", Fault::new(format!("there is no head for the key `{key}`"))));
        }
        let head =
            |rows| Ok(from_rows(std::slice::from_ref(rows), palette, &Self::default())?.pixels);
        let heads = sprite.heads.iter().map(head).collect::<Result<_, _>>()?;
        Ok(Self { heads, markers, clothes: palette.swap("clothes", &sprite.clothes)? })
    }

    fn draw_frame<'a>(
        &self,
        grid: &'a KeyGrid,
        (width, height): (u32, u32),
        palette: &Palette,
    ) -> Result<RgbaImage, SpriteFault<'a>> {
        let rows: Vec<_> = grid.rows().collect();
        if rows.len() != height as usize {
            return Err(("frames", Fault::new(format!("not every frame is {height} rows high"))));
        }
        let (mut body, mut neck) = (RgbaImage::new(width, height), None);
        let lines = body.as_chunks_mut::<4>().0.chunks_mut(width.max(1) as usize);
        for ((y, row), line) in (0..).zip(rows).zip(lines) {
            if row.chars().count() != width as usize {
                return Err((
                    row,
                    Fault::new(format!("this row is not {width} wide, as the first is")),
                ));
            }
            for ((x, key), pixel) in (0..).zip(row.chars()).zip(line) {
                match self.markers.iter().find(|(marker, ..)| *marker == key) {
                    None => *pixel = palette.color(key, row)?,
                    Some(&(_, nth, is_behind)) if neck.is_none() => {
                        neck = Some((x, y, &self.heads[nth], is_behind))
                    }
                    Some(_) => return Err((row, Fault::new("a frame has one head at most"))),
                }
            }
        }
        self.clothes.apply(&mut body);
        let Some((x, y, head, is_behind)) = neck else { return Ok(body) };
        let (left, top) = (
            i64::from(x) - i64::from(head.width() / 2),
            i64::from(y + 1) - i64::from(head.height()),
        );
        let mut whole = if is_behind { RgbaImage::new(width, height) } else { body.clone() };
        imageops::overlay(&mut whole, head, left, top);
        if is_behind {
            imageops::overlay(&mut whole, &body, 0, 0);
        }
        Ok(whole)
    }
}

/// The width and height of the first frame, if there is one.
pub(super) fn grid_size(frames: &[KeyGrid]) -> Option<(u32, u32)> {
    let grid = frames.first()?;
    Some((grid.rows().next()?.chars().count() as u32, grid.rows().count() as u32))
}

pub(super) fn from_rows<'a>(
    frames: &'a [KeyGrid],
    palette: &Palette,
    costume: &Costume,
) -> Result<Strip, SpriteFault<'a>> {
    let missing = || ("frames", Fault::new("a sprite needs `frames` or an `image`"));
    let (width, height) = grid_size(frames).ok_or_else(missing)?;
    if !fits((width, height), frames.len() as u32) {
        return Err(("frames", too_large()));
    }
    let mut pixels = RgbaImage::new(width * frames.len() as u32, height);
    for (nth, rows) in (0..).zip(frames) {
        let frame = costume.draw_frame(rows, (width, height), palette)?;
        let line = 4 * width as usize;
        for (onto, from) in pixels.chunks_mut(line * frames.len()).zip(frame.chunks(line)) {
            onto[nth * line..][..line].copy_from_slice(from);
        }
    }
    Ok(Strip { pixels, width })
}
