//! Animations, as timelines of a few general parts.
//!
//! Times are in seconds, and lengths in art pixels with y up. An anchor is the centre of a square.

use serde::Deserialize;

use super::{
    art::{ActingState, ColorDef, SpriteDef},
    class::TagDef,
    keyframes::Keyframes,
    sound::{AcousticsDef, SoundDef},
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
    /// Where the hero stands meanwhile, from the centre of the feature. It is mirrored to the side that she is on.
    pub mark: Option<(f32, f32)>,
    /// The height that the Gallery's camera keeps in view when it moves in. There, it overrides `pull_back`.
    pub span: Option<u16>,
    /// If the animation has no target, the nearest monster in sight with this tag becomes one.
    pub casts: Option<Id<TagDef>>,
    /// Other animations that take turns with this one, so that a common outcome does not always look the same.
    #[serde(default)]
    pub takes: Vec<Id<AnimationDef>>,
    /// How everything sounds while it lasts.
    pub acoustics: Option<Id<AcousticsDef>>,
    #[serde(default)]
    pub parts: Vec<AnimationPart>,
    pub each: Option<PerTargetParts>,
}

impl AnimationDef {
    /// Its own parts, and those of `each`.
    pub(crate) fn all_parts(&self) -> impl Iterator<Item = &AnimationPart> + Clone {
        self.parts.iter().chain(self.each.iter().flat_map(|each| &each.parts))
    }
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

/// One element of an animation's timeline: what is drawn or heard, where and when.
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
    /// Opacity; or the strength of a light, a tint, a shake or a sound.
    #[serde(default = "Keyframes::one")]
    pub alpha: Keyframes,
    /// Drawn just behind whatever stands on its anchor, instead of in front of everything.
    #[serde(default)]
    pub behind: bool,
    /// Drawn on the floor and lit with it, as a puddle or a scorch mark is.
    #[serde(default)]
    pub floor: bool,
    /// Turns the part so that its x axis points from one anchor to another.
    pub along: Option<(Anchor, Anchor)>,
    /// Limits the part to while the hero moves in this way.
    pub during: Option<Gait>,
    pub play: PartKind,
}

/// How the hero is moving.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum Gait {
    Standing,
    Walking,
    /// Walking near a sleeping monster.
    Sneaking,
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
    Camera(CameraPart),
    /// Covers all that lies beyond `radius` of the part, or of the middle of the view while a `Camera` part has it.
    Iris {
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
    Sound(SoundPart),
}

impl AnimationPart {
    /// Whether it goes on by itself once the actors have finished, as a puddle or a ringing bell does.
    pub(crate) fn only_lingers(&self) -> bool {
        self.floor || matches!(self.play, PartKind::Sound(_))
    }
}

impl PartKind {
    /// How many particles or rays the part draws. Any other part counts as 1.
    pub(crate) fn count(&self) -> u32 {
        match self {
            Self::Particles(particles) => particles.count.saturating_add(particles.per_harm),
            Self::Rays(rays) => rays.count,
            _ => 1,
        }
    }
}

/// An animation part that plays a sound. What is left of the sound when the part ends is faded out.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SoundPart {
    pub sound: Id<SoundDef>,
    /// A multiple of the sound's own pitch and speed.
    #[serde(default = "SoundPart::own_pitch")]
    pub pitch: f32,
}

impl SoundPart {
    fn own_pitch() -> f32 {
        1.0
    }
}

/// An animation part that draws a sprite, centred on the part's position.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct SpritePart {
    /// If left out, the sprite of the item or monster that the rule is about.
    pub sprite: Option<Id<SpriteDef>>,
    /// Draws a copy of whoever is on this anchor, in place of `sprite`.
    pub of: Option<Anchor>,
    pub state: Option<Id<ActingState>>,
    /// Stretches the frames over the part, instead of looping them.
    pub once: bool,
    /// The number of the frame to show, in place of either.
    pub frame: Option<Keyframes>,
    /// Places the sprite by its feet, as an actor is.
    pub stands: bool,
    pub width: Keyframes,
    pub height: Keyframes,
    /// Degrees anticlockwise.
    pub spin: Keyframes,
    /// How much of the sprite shows, from the top down. Going from 0 to 1 makes it rise out of a surface.
    pub emerge: Keyframes,
    /// A colour laid over the sprite's silhouette, with the strength `wash`.
    pub color: Option<Id<ColorDef>>,
    pub wash: Keyframes,
    /// A colour that multiplies the sprite's own, and so keeps its shading.
    pub tint: Option<Id<ColorDef>>,
    /// How much of the sprite `tint` and `color` cover, from the bottom up.
    pub fill: Keyframes,
}

impl Default for SpritePart {
    fn default() -> Self {
        Self {
            sprite: None,
            of: None,
            state: None,
            once: false,
            frame: None,
            stands: false,
            width: Keyframes::one(),
            height: Keyframes::one(),
            spin: Keyframes::default(),
            emerge: Keyframes::one(),
            color: None,
            wash: Keyframes::one(),
            tint: None,
            fill: Keyframes::one(),
        }
    }
}

/// An animation part that emits particles. They are born at an even rate, so that the last dies as the part ends.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct ParticlesPart {
    pub count: u32,
    /// How many more there are for a blow that takes all of its victim's health.
    pub per_harm: u32,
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
    /// Each particle makes the part's whole journey in its own life, instead of staying where it was born.
    pub stream: bool,
    /// Scales `area` over a particle's life.
    pub spread: Keyframes,
    /// The height, from the anchor, at which a falling particle comes to rest.
    pub ground: Option<f32>,
}

impl Default for ParticlesPart {
    fn default() -> Self {
        Self {
            count: 10,
            per_harm: 0,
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
            stream: false,
            spread: Keyframes::one(),
            ground: None,
        }
    }
}

/// An animation part that takes the camera to itself, as far as its `alpha` says.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CameraPart {
    /// A multiple of the usual zoom.
    #[serde(default = "Keyframes::one")]
    pub zoom: Keyframes,
    /// How many of the step's squares it flies on to, resting at each, as `travel` goes from 0 to 1.
    #[serde(default)]
    pub stops: u8,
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
    pub state: Option<Id<ActingState>>,
    pub once: bool,
    pub frame: Option<Keyframes>,
    pub width: Keyframes,
    pub height: Keyframes,
    pub spin: Keyframes,
    /// How many pixels are cut off the bottom, as for someone who stands in water.
    pub sink: Keyframes,
    pub color: Option<Id<ColorDef>>,
    pub wash: Keyframes,
}

impl Default for PosePart {
    fn default() -> Self {
        Self {
            sprite: None,
            instead_of: Vec::new(),
            state: None,
            once: false,
            frame: None,
            width: Keyframes::one(),
            height: Keyframes::one(),
            spin: Keyframes::default(),
            sink: Keyframes::default(),
            color: None,
            wash: Keyframes::one(),
        }
    }
}
