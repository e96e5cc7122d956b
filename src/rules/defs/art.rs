//! Colours, sprites and lights.

use std::sync::Arc;

use bevy::{color::Srgba, math::UVec2};
use image::RgbaImage;
use serde::{Deserialize, Deserializer, de};

use super::expr::Expr;
use crate::rules::id::Id;

/// The side of a square, in art pixels.
pub(crate) const TILE: u32 = 16;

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

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpriteDef {
    pub id: Id<SpriteDef>,
    /// Each frame is rows of palette keys.
    #[serde(default)]
    pub frames: Vec<Vec<String>>,
    /// A PNG in the same pack, used instead. The loader reads it from the tree, which knows the pack.
    #[serde(rename = "image")]
    _image: Option<String>,
    /// The width and height of each frame in that PNG.
    pub size: Option<(u32, u32)>,
    #[serde(skip)]
    pub picture: Arc<Picture>,
    #[serde(default)]
    pub fps: f32,
    /// The keys that light does not darken.
    #[serde(default)]
    pub glow: String,
    /// Each key in the first string is drawn as the one in the same place in the second.
    #[serde(default)]
    pub swap: (String, String),
    /// Its first frame, upside down and drained of colour.
    #[serde(default)]
    pub fallen: bool,
    /// Pixels right and up.
    #[serde(default)]
    pub offset: (i8, i8),
}

/// A sprite's pixels, however they were given.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Picture {
    /// The frames, side by side.
    pub strip: RgbaImage,
    /// Of one frame.
    pub width: u32,
    /// The colours that light does not darken.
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

/// Another appearance, used while its condition holds.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Appearance {
    pub when: Expr,
    pub sprite: Id<SpriteDef>,
    pub light: Option<LightDef>,
}
