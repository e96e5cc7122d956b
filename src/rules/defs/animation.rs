//! Animations, as timelines of a few general parts.
//!
//! Times are in seconds, and lengths in art pixels with y up. An anchor is the centre of a square.

use serde::Deserialize;

use super::{
    art::{ColorDef, SpriteDef},
    keyframes::Keyframes,
};
use crate::rules::id::Id;

/// The definition of an animation: a timeline of parts. Files list these in the `effects` section.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AnimationDef {
    pub id: Id<AnimationDef>,
    /// How long the next animation, and the monsters, wait. Parts may linger beyond it.
    pub length: f32,
    /// When the messages and changes that follow are shown. The wind-up comes before it.
    #[serde(default)]
    pub cue: f32,
    /// The moment that a still picture should show. A Gallery scene centres on an animation that has one.
    pub peak: Option<f32>,
    #[serde(default)]
    pub pull_back: bool,
    /// The side of the hero on which the source is assumed to be. The animation is mirrored if it is on the other.
    pub from: Option<SourceSide>,
    #[serde(default)]
    pub parts: Vec<AnimationPart>,
    pub each: Option<PerTargetParts>,
}

/// The side of the hero on which an animation's source stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum SourceSide {
    Left,
    Right,
}

/// Animation parts played once for each square that a step acted on, each square on its own clock.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PerTargetParts {
    #[serde(default)]
    pub start: f32,
    #[serde(default)]
    pub every: f32,
    /// Until this time, the square and whoever is on it look as they did before.
    #[serde(default)]
    pub reveal: f32,
    pub parts: Vec<AnimationPart>,
}

/// One element of an animation's timeline: what is drawn, where and when.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AnimationPart {
    /// When the part starts and ends. Its keyframes are stretched over this time.
    pub time: (f32, f32),
    #[serde(default)]
    pub at: Anchor,
    /// Where the part moves to from `at`. `travel` is its progress, and `arc` is how high it rises on the way.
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

/// The square on which an animation part is placed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Anchor {
    /// The feature or monster that the rule is about, or else the hero.
    #[default]
    Source,
    Hero,
    /// Under `each`, the square being played. Elsewhere, the first square that the step acted on.
    Target,
}

/// What an animation part draws or does.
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
    /// Dims the ambient light.
    Darken,
    /// Tints the whole picture.
    Tint(Id<ColorDef>),
    /// Shakes the picture by up to this many pixels.
    Shake(f32),
    Text {
        text: String,
        color: Id<ColorDef>,
    },
}

impl PartKind {
    /// How many particles or rays the part draws. Any other part counts as 1.
    pub(crate) fn count(&self) -> u32 {
        match self {
            Self::Particles(ParticlesPart { count, .. }) | Self::Rays(RaysPart { count, .. }) => {
                *count
            }
            _ => 1,
        }
    }
}

/// An animation part that draws a sprite, centred on the part's position.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct SpritePart {
    /// If left out, the sprite of the item or monster that the rule is about.
    pub sprite: Option<Id<SpriteDef>>,
    /// Stretches the frames over the part, instead of looping them.
    pub once: bool,
    pub width: Keyframes,
    pub height: Keyframes,
    /// Degrees anticlockwise.
    pub spin: Keyframes,
    /// How much of the sprite shows, from the top down. Going from 0 to 1 makes it rise out of a surface.
    pub emerge: Keyframes,
    /// A colour laid over the sprite's silhouette, with the strength `wash`.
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

/// An animation part that emits particles. They are born at an even rate, so that the last dies as the part ends.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct ParticlesPart {
    pub count: u32,
    pub life: f32,
    /// A sprite whose frames are stretched over a particle's life. If left out, a particle is a square of `size`.
    pub sprite: Option<Id<SpriteDef>>,
    /// The colours that a particle passes through in its life.
    pub colors: Vec<Id<ColorDef>>,
    pub size: Keyframes,
    /// The half-width and half-height of the ellipse in which particles are born.
    pub area: (f32, f32),
    /// The range of launch angles, in degrees anticlockwise from the right. `speed` is a range in pixels a second.
    pub angle: (f32, f32),
    pub speed: (f32, f32),
    pub gravity: f32,
    /// The radius, over a particle's life, of a flattened circle that it goes round `turns` times.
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

/// An animation part that draws a ring, such as a ripple.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RingPart {
    pub color: Id<ColorDef>,
    pub radius: Keyframes,
    /// Height divided by width. At about 0.5 the ring seems to lie on the floor.
    #[serde(default = "Keyframes::one")]
    pub squash: Keyframes,
    #[serde(default = "Keyframes::one")]
    pub thickness: Keyframes,
}

/// An animation part that draws lines radiating from its position, between the radii `inner` and `outer`.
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

/// An animation part that alters whatever stands on the anchor. Files write it as `Body`.
///
/// The part's `x`, `y`, `to` and `alpha` move and fade that figure.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct PosePart {
    pub sprite: Option<Id<SpriteDef>>,
    /// If any are given, `sprite` replaces only these sprites, so that other kinds of fountain keep their look.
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
