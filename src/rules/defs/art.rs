//! Colours, sprites and lights.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{color::Srgba, math::UVec2};
use image::RgbaImage;
use serde::{Deserialize, Deserializer, de};

use super::{expr::Expr, sound::SoundDef};
use crate::rules::id::{Id, Kind};

/// The side of a square, in art pixels.
pub(crate) const TILE: u32 = 16;

/// A named colour of the palette, and the character (`key`) that stands for it in a sprite's frames.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ColorDef {
    pub id: Id<ColorDef>,
    pub key: char,
    #[serde(rename = "hex", deserialize_with = "hex")]
    pub color: Srgba,
}

fn hex<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Srgba, D::Error> {
    Srgba::hex(String::deserialize(deserializer)?).map_err(|_| {
        de::Error::custom("expected a colour as six hex digits, or eight with opacity")
    })
}

/// The definition of a sprite, drawn as rows of palette keys or loaded from a PNG.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpriteDef {
    pub id: Id<SpriteDef>,
    #[serde(default)]
    pub frames: Vec<KeyGrid>,
    /// A PNG in the same pack, used instead of `frames`. The loader reads it from the RON tree, which knows the pack.
    #[serde(rename = "image")]
    pub _image: Option<String>,
    /// The part of that PNG which holds the frames: its left, top, width and height.
    pub rect: Option<ImageRect>,
    /// The width and height of each frame in that PNG.
    pub size: Option<(u32, u32)>,
    #[serde(skip)]
    pub picture: Arc<Picture>,
    #[serde(default)]
    pub fps: f32,
    /// The palette keys that are drawn at full brightness, whatever the light.
    #[serde(default)]
    pub glow: String,
    /// A palette swap: each key in the first string is drawn as the one in the same place in the second.
    #[serde(default)]
    pub swap: (String, String),
    /// Whether to draw it as a corpse: the last frame of `die`, or else the first upside down, drained of colour.
    #[serde(default)]
    pub fallen: bool,
    /// How far the sprite is shifted, in pixels right and up.
    #[serde(default)]
    pub offset: (i8, i8),
    /// The size that the frames had before they were redrawn, so that a PNG painted for those still fits.
    pub earlier_size: Option<(u32, u32)>,
    /// The sprite of which this is another drawing. If a pack redraws that and not this, this is drawn as that.
    pub variant_of: Option<Id<SpriteDef>>,
    /// Other frames for what the sprite is doing, such as `walk`. A missing state shows `frames`.
    #[serde(default)]
    pub states: BTreeMap<Id<ActingState>, StateDef>,
    /// Heads to set on the frames, so that many sprites can share one body.
    #[serde(default)]
    pub heads: Vec<KeyGrid>,
    /// The characters that mark where each of `heads` goes in a frame: over the body, and behind it.
    #[serde(default)]
    pub head_keys: (String, String),
    /// A palette swap for the body that `heads` are set on.
    #[serde(default)]
    pub clothes: (String, String),
}

/// One frame as it is written: rows of palette keys. The rows are many and short, so they share one string.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(from = "Vec<String>")]
pub struct KeyGrid(Box<str>);

impl KeyGrid {
    /// The loader refuses this in any text.
    const END_OF_ROW: char = '\0';

    pub(crate) fn rows(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator(Self::END_OF_ROW)
    }
}

impl From<Vec<String>> for KeyGrid {
    fn from(rows: Vec<String>) -> Self {
        let mut text = String::with_capacity(rows.iter().map(|row| row.len() + 1).sum());
        for row in rows {
            text.push_str(&row);
            text.push(Self::END_OF_ROW);
        }
        Self(text.into())
    }
}

/// A rectangle of a PNG: its left, top, width and height.
pub(crate) type ImageRect = (u32, u32, u32, u32);

impl SpriteDef {
    /// Frees the rows of keys once they have been painted.
    pub(crate) fn forget_rows(&mut self) {
        (self.frames, self.heads) = Default::default();
        self.states.values_mut().for_each(|state| state.frames = Vec::new());
    }
}

/// What the name of a sprite's state is an id of. Any name will do.
#[derive(Debug)]
pub enum ActingState {}

impl Kind for ActingState {
    const KIND: &'static str = "state";
}

/// A sprite's frames for one thing that it does.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct StateDef {
    /// With neither these nor an `image`, the state is the sprite's own frames, recoloured by `swap`.
    pub frames: Vec<KeyGrid>,
    pub image: Option<String>,
    pub rect: Option<ImageRect>,
    pub size: Option<(u32, u32)>,
    #[serde(skip)]
    pub picture: Arc<Picture>,
    /// If left out, the sprite's own. So is `offset`.
    pub fps: Option<f32>,
    pub swap: (String, String),
    pub offset: Option<(i8, i8)>,
}

impl StateDef {
    pub(crate) fn is_a_recolouring(&self) -> bool {
        self.frames.is_empty() && self.image.is_none()
    }
}

/// A sprite's decoded pixels, whether they came from palette keys or a PNG.
#[derive(Debug, Default, PartialEq)]
pub struct Picture {
    /// The frames, side by side.
    pub strip: RgbaImage,
    /// The width of one frame.
    pub width: u32,
    /// The colours that are drawn at full brightness, whatever the light.
    pub glow: Vec<[u8; 4]>,
}

impl Picture {
    pub(crate) fn size(&self) -> UVec2 {
        UVec2::new(self.width, self.strip.height())
    }

    pub(crate) fn frames(&self) -> u32 {
        self.strip.width() / self.width.max(1)
    }
}

/// The light that a feature or an item gives off.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LightDef {
    pub color: Id<ColorDef>,
    /// In squares.
    pub radius: f32,
    pub strength: f32,
    #[serde(default)]
    pub flicker: f32,
    /// A carried light shows dark squares this far away.
    #[serde(default)]
    pub reveals: u8,
}

/// An alternative sprite and light for a feature, an item or a monster, used while `when` holds.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Appearance {
    pub when: Expr,
    pub sprite: Id<SpriteDef>,
    pub light: Option<LightDef>,
    /// For a feature, a loop in place of its own `sound`.
    pub sound: Option<Id<SoundDef>>,
}
