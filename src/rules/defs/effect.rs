//! Animations, as timelines of a few general parts.
//!
//! Times are in seconds, and lengths in art pixels with y up. An anchor is the centre of a square.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

use super::{ColorDef, SpriteDef};
use crate::rules::Id;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EffectDef {
    pub id: Id<EffectDef>,
    /// How long the next effect, and the monsters, wait. Parts may linger beyond it.
    pub length: f32,
    /// When the messages and changes that follow are shown. The wind-up comes before it.
    #[serde(default)]
    pub cue: f32,
    /// The moment that a still picture should show. An effect that has one is a set piece.
    pub peak: Option<f32>,
    #[serde(default)]
    pub pull_back: bool,
    /// The side on which it is drawn as if its source were. It is mirrored if the source is on the other.
    pub from: Option<Side>,
    #[serde(default)]
    pub parts: Vec<Part>,
    pub each: Option<Each>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum Side {
    Left,
    Right,
}

/// Parts played once for each square that a verb acted on, on a clock of their own.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Each {
    #[serde(default)]
    pub start: f32,
    #[serde(default)]
    pub every: f32,
    /// Until then, the square and whoever is on it look as they did before.
    #[serde(default)]
    pub reveal: f32,
    pub parts: Vec<Part>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Part {
    /// When it starts and ends. Curves are stretched over this.
    pub time: (f32, f32),
    #[serde(default)]
    pub at: Anchor,
    /// Travels there from `at`, by `travel`, rising by `arc` on the way.
    pub to: Option<Anchor>,
    #[serde(default = "Curve::rising")]
    pub travel: Curve,
    #[serde(default)]
    pub arc: f32,
    #[serde(default)]
    pub x: Curve,
    #[serde(default)]
    pub y: Curve,
    /// Opacity; or the strength of a light, a tint or a shake.
    #[serde(default = "Curve::one")]
    pub alpha: Curve,
    /// Drawn just behind whatever stands on its anchor, instead of in front of everything.
    #[serde(default)]
    pub behind: bool,
    pub play: Play,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Anchor {
    /// The feature or monster that the rule is about, or else the hero.
    #[default]
    Source,
    Hero,
    /// The square in hand under `each`; elsewhere the first such square.
    Target,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Play {
    Sprite(Stamp),
    Particles(Particles),
    Ring(Ring),
    Rays(Rays),
    Body(Body),
    Light {
        color: Id<ColorDef>,
        radius: Curve,
    },
    /// Dims the room's own light.
    Darken,
    /// Washes the whole picture.
    Tint(Id<ColorDef>),
    /// By up to this many pixels.
    Shake(f32),
    Text {
        text: String,
        color: Id<ColorDef>,
    },
}

impl Play {
    /// How many pieces it draws, where the file chooses that.
    pub fn count(&self) -> u32 {
        match self {
            Self::Particles(Particles { count, .. }) | Self::Rays(Rays { count, .. }) => *count,
            _ => 1,
        }
    }
}

/// A sprite, centred on the part's place.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Stamp {
    /// Left out, it is the item or monster that the rule is about.
    pub sprite: Option<Id<SpriteDef>>,
    /// Stretches the frames over the part, instead of looping them.
    pub once: bool,
    pub width: Curve,
    pub height: Curve,
    /// Degrees anticlockwise.
    pub spin: Curve,
    /// How much of it shows, from the top down: rising from 0 to 1, it comes up out of a surface.
    pub emerge: Curve,
    /// A colour laid over its silhouette, by `wash`.
    pub color: Option<Id<ColorDef>>,
    pub wash: Curve,
}

impl Default for Stamp {
    fn default() -> Self {
        let [width, height, emerge, wash] = std::array::from_fn(|_| Curve::one());
        let spin = Curve::default();
        Self { sprite: None, once: false, width, height, spin, emerge, color: None, wash }
    }
}

/// Born evenly through the part, in time for the last to die as it ends.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Particles {
    pub count: u32,
    pub life: f32,
    /// Its frames are stretched over a life. Left out, a particle is a square of `size`.
    pub sprite: Option<Id<SpriteDef>>,
    /// Passed through in a life.
    pub colors: Vec<Id<ColorDef>>,
    pub size: Curve,
    /// The half-width and half-height of the ellipse in which they are born.
    pub area: (f32, f32),
    /// Ranges, in degrees anticlockwise from the right and in pixels a second.
    pub angle: (f32, f32),
    pub speed: (f32, f32),
    pub gravity: f32,
    /// The radius, through a life, of a flattened circle that they follow `turns` times.
    pub orbit: Curve,
    pub turns: f32,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            count: 10,
            life: 0.5,
            sprite: None,
            colors: Vec::new(),
            size: Curve::one(),
            area: (0.0, 0.0),
            angle: (0.0, 360.0),
            speed: (0.0, 0.0),
            gravity: 0.0,
            orbit: Curve::default(),
            turns: 1.0,
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ring {
    pub color: Id<ColorDef>,
    pub radius: Curve,
    /// Height over width: about 0.5 lies on the floor.
    #[serde(default = "Curve::one")]
    pub squash: Curve,
    #[serde(default = "Curve::one")]
    pub thickness: Curve,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rays {
    pub color: Id<ColorDef>,
    pub count: u32,
    #[serde(default)]
    pub inner: Curve,
    pub outer: Curve,
    #[serde(default = "Curve::one")]
    pub thickness: Curve,
    #[serde(default)]
    pub spin: Curve,
}

/// Alters whatever stands on the anchor: the part's `x`, `y`, `to` and `alpha` move and fade it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Body {
    pub sprite: Option<Id<SpriteDef>>,
    /// If any are given, `sprite` stands in only for these, so that other fountains keep their look.
    pub instead_of: Vec<Id<SpriteDef>>,
    pub once: bool,
    pub height: Curve,
    pub color: Option<Id<ColorDef>>,
    pub wash: Curve,
}

impl Default for Body {
    fn default() -> Self {
        let (height, wash) = (Curve::one(), Curve::one());
        Self { sprite: None, instead_of: Vec::new(), once: false, height, color: None, wash }
    }
}

/// A number, or a list of evenly spaced numbers to pass through.
#[derive(Debug, Clone, Default)]
pub(crate) struct Curve(Vec<f32>);

impl Curve {
    /// Keeps a slip of the finger from asking for a ring of a billion pixels.
    const LIMIT: f32 = 4000.0;

    fn one() -> Self {
        Self(vec![1.0])
    }

    fn rising() -> Self {
        Self(vec![0.0, 1.0])
    }

    /// The value at `progress`, from 0 to 1.
    pub fn at(&self, progress: f32) -> f32 {
        let Some(last) = self.0.len().checked_sub(1) else { return 0.0 };
        let place = progress.clamp(0.0, 1.0) * last as f32;
        let (from, to) = (self.0[place as usize], self.0[(place as usize + 1).min(last)]);
        (from + (to - from) * place.fract()).clamp(-Self::LIMIT, Self::LIMIT)
    }
}

impl<'de> Deserialize<'de> for Curve {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Curve;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a number or a list of numbers")
            }

            fn visit_i64<E: de::Error>(self, value: i64) -> Result<Curve, E> {
                self.visit_f64(value as f64)
            }

            fn visit_f64<E>(self, value: f64) -> Result<Curve, E> {
                Ok(Curve(vec![value as f32]))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, values: A) -> Result<Curve, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(values)).map(Curve)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}
