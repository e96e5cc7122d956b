//! Finds a phrase in a screenshot by the exact shapes of the pixel fonts, which OCR misreads.

use image::RgbImage;
use swash::{
    FontRef,
    scale::{Render, ScaleContext, Source},
};

/// Each font, and the size at which a window of 1280 × 720 draws it.
const FONTS: [(&[u8], f32); 3] = [
    (include_bytes!("../../assets/fonts/pixel.ttf"), 20.0),
    (include_bytes!("../../assets/fonts/pixel-small.ttf"), 16.0),
    (include_bytes!("../../assets/fonts/pixel-title.ttf"), 24.0),
];
/// How far kerning may move a letter.
const KERNING: i32 = 2;
/// How far below a line the next may be, when a phrase wraps.
const LINE_GAPS: std::ops::RangeInclusive<i32> = 14..=28;

/// A point on a baseline.
type Pen = (i32, i32);

struct Letter {
    /// Each pixel in and just round it, from the pen, and whether it is inked.
    pixels: Vec<(i32, i32, bool)>,
    advance: i32,
}

impl Letter {
    fn new(font: FontRef, size: f32, letter: char) -> Self {
        let id = font.charmap().map(letter);
        let mut context = ScaleContext::new();
        let mut scaler = context.builder(font).size(size).build();
        let mask = Render::new(&[Source::Outline]).render(&mut scaler, id).unwrap();
        let (at, width, height) =
            (mask.placement, mask.placement.width as i32, mask.placement.height as i32);
        let is_inked = |x, y| {
            (0..width).contains(&x)
                && (0..height).contains(&y)
                && mask.data[(y * width + x) as usize] > 127
        };
        let pixels = (-1..=height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self {
            pixels: pixels.map(|(x, y)| (at.left + x, y - at.top, is_inked(x, y))).collect(),
            advance: font.glyph_metrics(&[]).scale(size).advance_width(id).round() as i32,
        }
    }

    /// Whether all of its ink is brighter than all of its paper.
    fn is_at(&self, picture: &RgbImage, pen: Pen) -> bool {
        let (mut ink, mut paper) = (u8::MAX, 0);
        self.pixels.iter().all(|&(x, y, is_inked)| {
            let pixel = picture.get_pixel_checked((pen.0 + x) as u32, (pen.1 + y) as u32);
            let brightness = pixel.map_or(0, |it| it.0.into_iter().max().unwrap());
            if is_inked {
                ink = ink.min(brightness);
            } else {
                paper = paper.max(brightness);
            }
            ink > paper
        })
    }
}

/// Where the pen is after `word`, if that begins at `pen`.
fn end_of(word: &[Letter], picture: &RgbImage, pen: Pen) -> Option<Pen> {
    let Some((letter, rest)) = word.split_first() else { return Some(pen) };
    let next = letter.is_at(picture, pen).then_some(pen.0 + letter.advance)?;
    (-KERNING..=KERNING).find_map(|by| end_of(rest, picture, (next + by, pen.1)))
}

/// Whether `words` come in order after `pen`, on its line or wrapped on to the next.
fn follow(words: &[Vec<Letter>], picture: &RgbImage, pen: Pen) -> bool {
    let Some((word, rest)) = words.split_first() else { return true };
    let along = (pen.0..picture.width() as i32).map(|x| (x, pen.1));
    let below = LINE_GAPS.flat_map(|gap| (0..pen.0).map(move |x| (x, pen.1 + gap)));
    along
        .chain(below)
        .filter_map(|at| end_of(word, picture, at))
        .any(|at| follow(rest, picture, at))
}

/// The middle of the first word of `phrase`, at its lowest place in `picture`.
pub(crate) fn find(picture: &RgbImage, phrase: &str) -> Option<(u32, u32)> {
    FONTS.into_iter().find_map(|(bytes, size)| {
        let font = FontRef::from_index(bytes, 0).unwrap();
        let spell = |word: &str| word.chars().map(|it| Letter::new(font, size, it)).collect();
        let words: Vec<Vec<_>> = phrase.split(' ').map(spell).collect();
        let (width, height) = (picture.width() as i32, picture.height() as i32);
        (0..height).rev().flat_map(|y| (0..width).map(move |x| (x, y))).find_map(|pen| {
            let end = end_of(&words[0], picture, pen)?;
            follow(&words[1..], picture, end)
                .then(|| (pen.0.midpoint(end.0) as u32, (pen.1 - 6).max(0) as u32))
        })
    })
}
