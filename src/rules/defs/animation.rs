//! Animations, as timelines of a few general parts.
//!
//! Times are in seconds, and lengths in art pixels with y up. An anchor is the centre of a square.

use serde::Deserialize;

use super::{
    art::{ColorDef, SpriteDef},
    keyframes::Keyframes,
};
use crate::rules::id::Id;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AnimationDef {
    pub id: Id<AnimationDef>,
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
    pub from: Option<SourceSide>,
    #[serde(default)]
    pub parts: Vec<AnimationPart>,
    pub each: Option<EachTarget>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum SourceSide {
    Left,
    Right,
}

/// Parts played once for each square that a verb acted on, on a clock of their own.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EachTarget {
    #[serde(default)]
    pub start: f32,
    #[serde(default)]
    pub every: f32,
    /// Until then, the square and whoever is on it look as they did before.
    #[serde(default)]
    pub reveal: f32,
    pub parts: Vec<AnimationPart>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AnimationPart {
    /// When it starts and ends. Curves are stretched over this.
    pub time: (f32, f32),
    #[serde(default)]
    pub at: Anchor,
    /// Travels there from `at`, by `travel`, rising by `arc` on the way.
    pub to: Option<Anchor>,
    #[serde(default = "Keyframes::rising")]
    pub travel: Keyframes,
    #[serde(default)]
    pub arc: f32,
    #[serde(default)]
    pub x: Keyframes,
    #[serde(default)]
    pub y: Keyframes,
    /// Opacity; or the strength of a light, a tint or a shake.
    #[serde(default = "Keyframes::one")]
    pub alpha: Keyframes,
    /// Drawn just behind whatever stands on its anchor, instead of in front of everything.
    #[serde(default)]
    pub behind: bool,
    pub play: PartKind,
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
pub(crate) enum PartKind {
    Sprite(SpritePart),
    Particles(ParticlesPart),
    Ring(RingPart),
    Rays(RaysPart),
    Body(PosePart),
    Light {
        color: Id<ColorDef>,
        radius: Keyframes,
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

impl PartKind {
    /// How many pieces it draws, where the file chooses that.
    pub(crate) fn count(&self) -> u32 {
        match self {
            Self::Particles(ParticlesPart { count, .. }) | Self::Rays(RaysPart { count, .. }) => {
                *count
            }
            _ => 1,
        }
    }
}

/// A sprite, centred on the part's place.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct SpritePart {
    /// Left out, it is the item or monster that the rule is about.
    pub sprite: Option<Id<SpriteDef>>,
    /// Stretches the frames over the part, instead of looping them.
    pub once: bool,
    pub width: Keyframes,
    pub height: Keyframes,
    /// Degrees anticlockwise.
    pub spin: Keyframes,
    /// How much of it shows, from the top down: rising from 0 to 1, it comes up out of a surface.
    pub emerge: Keyframes,
    /// A colour laid over its silhouette, by `wash`.
    pub color: Option<Id<ColorDef>>,
    pub wash: Keyframes,
}

impl Default for SpritePart {
    fn default() -> Self {
        let [width, height, emerge, wash] = std::array::from_fn(|_| Keyframes::one());
        let spin = Keyframes::default();
        Self { sprite: None, once: false, width, height, spin, emerge, color: None, wash }
    }
}

/// Born evenly through the part, in time for the last to die as it ends.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct ParticlesPart {
    pub count: u32,
    pub life: f32,
    /// Its frames are stretched over a life. Left out, a particle is a square of `size`.
    pub sprite: Option<Id<SpriteDef>>,
    /// Passed through in a life.
    pub colors: Vec<Id<ColorDef>>,
    pub size: Keyframes,
    /// The half-width and half-height of the ellipse in which they are born.
    pub area: (f32, f32),
    /// Ranges, in degrees anticlockwise from the right and in pixels a second.
    pub angle: (f32, f32),
    pub speed: (f32, f32),
    pub gravity: f32,
    /// The radius, through a life, of a flattened circle that they follow `turns` times.
    pub orbit: Keyframes,
    pub turns: f32,
}

impl Default for ParticlesPart {
    fn default() -> Self {
        Self {
            count: 10,
            life: 0.5,
            sprite: None,
            colors: Vec::new(),
            size: Keyframes::one(),
            area: (0.0, 0.0),
            angle: (0.0, 360.0),
            speed: (0.0, 0.0),
            gravity: 0.0,
            orbit: Keyframes::default(),
            turns: 1.0,
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RingPart {
    pub color: Id<ColorDef>,
    pub radius: Keyframes,
    /// Height over width: about 0.5 lies on the floor.
    #[serde(default = "Keyframes::one")]
    pub squash: Keyframes,
    #[serde(default = "Keyframes::one")]
    pub thickness: Keyframes,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RaysPart {
    pub color: Id<ColorDef>,
    pub count: u32,
    #[serde(default)]
    pub inner: Keyframes,
    pub outer: Keyframes,
    #[serde(default = "Keyframes::one")]
    pub thickness: Keyframes,
    #[serde(default)]
    pub spin: Keyframes,
}

/// Alters whatever stands on the anchor: the part's `x`, `y`, `to` and `alpha` move and fade it.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct PosePart {
    pub sprite: Option<Id<SpriteDef>>,
    /// If any are given, `sprite` stands in only for these, so that other fountains keep their look.
    pub instead_of: Vec<Id<SpriteDef>>,
    pub once: bool,
    pub height: Keyframes,
    pub color: Option<Id<ColorDef>>,
    pub wash: Keyframes,
}

impl Default for PosePart {
    fn default() -> Self {
        let (height, wash) = (Keyframes::one(), Keyframes::one());
        Self { sprite: None, instead_of: Vec::new(), once: false, height, color: None, wash }
    }
}
