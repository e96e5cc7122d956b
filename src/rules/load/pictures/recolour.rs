//! The palette, and the changes of colour that a sprite can ask for.

use bevy::{color::ColorToPacked, platform::collections::HashMap};
use image::{Pixel, RgbaImage, imageops};

use super::strip::{SpriteFault, Strip};
use crate::rules::{fault::Fault, rule_set::Rules};

/// The RGBA colour for each key, the character that stands for a pixel in a sprite's rows.
pub(super) struct Palette {
    /// The ASCII keys, which nearly all pixels have, by their codes.
    ascii: [Option<[u8; 4]>; 128],
    all: HashMap<char, [u8; 4]>,
}

impl Palette {
    pub(super) fn of(rules: &Rules) -> Self {
        let all: HashMap<_, _> =
            rules.colors.values().map(|def| (def.key, def.color.to_u8_array())).collect();
        Self { ascii: std::array::from_fn(|code| all.get(&char::from(code as u8)).copied()), all }
    }

    /// The colour of `key`, which stands in `text`.
    #[inline]
    pub(super) fn color<'a>(&self, key: char, text: &'a str) -> Result<[u8; 4], SpriteFault<'a>> {
        let unknown = || (text, Fault::new(format!("no colour has the key `{key}`")));
        let quick = self.ascii.get(key as usize).copied();
        quick.unwrap_or_else(|| self.all.get(&key).copied()).ok_or_else(unknown)
    }

    pub(super) fn colors<'a>(&self, keys: &'a str) -> Result<Vec<[u8; 4]>, SpriteFault<'a>> {
        keys.chars().map(|key| self.color(key, keys)).collect()
    }

    /// Reads a pair of strings, the value of `field`, as a swap.
    pub(super) fn swap<'a>(
        &self,
        field: &'a str,
        (from, to): &'a (String, String),
    ) -> Result<Swap, SpriteFault<'a>> {
        let (from, to) = (self.colors(from)?, self.colors(to)?);
        if from.len() != to.len() {
            return Err((
                field,
                Fault::new(format!("the two halves of `{field}` differ in length")),
            ));
        }
        Ok(Swap(from.into_iter().zip(to).rev().collect()))
    }
}

/// The colour to draw in place of each of some others.
#[derive(Default)]
pub(super) struct Swap(HashMap<[u8; 4], [u8; 4]>);

impl Swap {
    pub(super) fn apply(&self, pixels: &mut RgbaImage) {
        if self.0.is_empty() {
            return;
        }
        for run in pixels.as_chunks_mut::<4>().0.chunk_by_mut(|a, b| a == b) {
            if let Some(&color) = self.0.get(&run[0]) {
                run.fill(color);
            }
        }
    }
}

/// The picture of a `fallen` sprite, drained of colour: the last frame of its death, or else its first, upside down.
pub(super) fn fell(Strip { pixels, width }: &Strip, is_a_death: bool) -> RgbaImage {
    let left = if is_a_death { pixels.width() - width } else { 0 };
    let mut body = imageops::crop_imm(pixels, left, 0, *width, pixels.height()).to_image();
    for pixel in body.pixels_mut() {
        let grey = u16::from(pixel.to_luma().0[0]);
        pixel.apply_without_alpha(|channel| ((u16::from(channel) + grey) * 2 / 5) as u8);
    }
    if is_a_death {
        return body;
    }
    imageops::flip_vertical_in_place(&mut body);
    // Once flipped, the empty rows above the figure lie below it, so move it down to the floor.
    let rows =
        body.rows().rposition(|mut row| row.any(|pixel| pixel.0[3] > 0)).map_or(1, |last| last + 1);
    let mut lying = RgbaImage::new(*width, body.height());
    imageops::replace(&mut lying, &body, 0, i64::from(body.height()) - rows as i64);
    lying
}
