//! Colours, sprites and lights.

use bevy::color::Srgba;
use serde::{Deserialize, Deserializer, de};

use crate::rules::Id;

/// The side of a square, in art pixels.
pub(crate) const TILE: usize = 16;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ColorDef {
    #[serde(rename = "id")]
    _id: Id<ColorDef>,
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
    pub frames: Vec<Vec<String>>,
    #[serde(default)]
    pub fps: f32,
    /// The keys that light does not darken.
    #[serde(default)]
    pub glow: String,
    /// Each key in the first string is drawn as the one in the same place in the second.
    #[serde(default)]
    pub swap: (String, String),
    /// Pixels right and up.
    #[serde(default)]
    pub offset: (i8, i8),
}

impl SpriteDef {
    pub fn size(&self) -> (usize, usize) {
        let rows = self.frames.first().map_or(&[][..], Vec::as_slice);
        (rows.first().map_or(0, |row| row.chars().count()), rows.len())
    }

    pub fn swapped(&self, key: char) -> char {
        let mut pairs = self.swap.0.chars().zip(self.swap.1.chars());
        pairs.find(|(from, _)| *from == key).map_or(key, |(_, to)| to)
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
