//! Kinds of feature: fountains, traps, stairs and furniture.

use serde::Deserialize;

use super::{
    animation::AnimationDef,
    art::{Appearance, LightDef, SpriteDef},
    class::ClassDef,
    expr::Expr,
    sound::SoundDef,
    template::Template,
    trigger::Triggers,
};
use crate::rules::id::Id;

/// The definition of a kind of feature: something fixed to a square, such as a fountain, a trap or a torch.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeatureDef {
    pub(crate) id: Id<FeatureDef>,
    pub(crate) name: String,
    /// What it does, in a line. If left out, a line is made from its steps.
    pub(crate) about: Option<Template>,
    pub(crate) sprite: Id<SpriteDef>,
    pub(crate) light: Option<LightDef>,
    /// A loop that is heard from its square.
    pub(crate) sound: Option<Id<SoundDef>>,
    #[serde(default)]
    pub(crate) looks: Vec<Appearance>,
    /// The class by which a crystal ball finds the feature.
    pub(crate) class: Option<Id<ClassDef>>,
    /// Nobody can stand on its square.
    #[serde(default)]
    pub(crate) blocks: bool,
    pub(crate) bars: Option<Barrier>,
    /// Lies on the floor, under whatever stands there.
    #[serde(default)]
    pub(crate) flat: bool,
    /// A sprite of three squares by three, laid on the floor round it as tiles.
    pub(crate) apron: Option<Id<SpriteDef>>,
    /// The part of its sprite that rests on the floor is drawn as tiles. That suits a still, low thing.
    #[serde(default)]
    pub(crate) tiled: bool,
    /// A flood removes it. Any other feature keeps its square dry.
    #[serde(default)]
    pub(crate) washes_away: bool,
    /// Whether the feature has the variables `fountain.magic`, `fountain.looted` and `fountain.warned`.
    #[serde(default)]
    pub(crate) fountain: bool,
    #[serde(default)]
    pub(crate) on: Triggers,
}

/// A condition that keeps the hero from stepping on to a feature or taking a floor's entrance, with its message.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Barrier {
    /// The way is barred while this holds. `$x` and `$y` are the hero's step, or 0 at a floor's entrance.
    pub when: Expr,
    pub say: String,
    pub show: Option<Id<AnimationDef>>,
}

impl FeatureDef {
    /// The side, in tiles, of an apron.
    pub(crate) const APRON_SIDE: u32 = 3;
    /// The side, in tiles, of the part of a `tiled` feature that tiles draw.
    pub(crate) const BASE_SIDE: u32 = 2;

    /// Its sprites that are cut into tiles, each with the side of the block that it makes.
    pub(crate) fn tiled_sprites(&self) -> impl Iterator<Item = (Id<SpriteDef>, u32)> {
        let apron = self.apron.map(|it| (it, Self::APRON_SIDE));
        apron.into_iter().chain(self.tiled.then_some((self.sprite, Self::BASE_SIDE)))
    }

    /// Whether the hero can choose to do anything with it.
    pub(crate) fn is_usable(&self) -> bool {
        self.on.verbs().next().is_some()
    }
}
