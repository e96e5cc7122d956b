//! Colours, sprites and lights.

use std::sync::Arc;

use bevy::{color::Srgba, math::UVec2};
use image::RgbaImage;
use serde::{Deserialize, Deserializer, de};

use super::expr::Expr;
use crate::rules::id::Id;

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
pub(crate) struct SpriteDef {
    pub id: Id<SpriteDef>,
    /// Each frame is rows of palette keys.
    #[serde(default)]
    pub frames: Vec<Vec<String>>,
    /// A PNG in the same pack, used instead of `frames`. The loader reads it from the RON tree, which knows the pack.
    #[serde(rename = "image")]
    _image: Option<String>,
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
    /// Whether to draw the first frame upside down and drained of colour, as for a corpse.
    #[serde(default)]
    pub fallen: bool,
    /// How far the sprite is shifted, in pixels right and up.
    #[serde(default)]
    pub offset: (i8, i8),
}

/// A sprite's decoded pixels, whether they came from palette keys or a PNG.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Picture {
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

/// An alternative sprite and light for a feature or an item, used while `when` holds.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Appearance {
    pub when: Expr,
    pub sprite: Id<SpriteDef>,
    pub light: Option<LightDef>,
}
