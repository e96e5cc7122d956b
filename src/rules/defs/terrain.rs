//! Kinds of terrain, and the tiles that draw them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    animation::AnimationDef,
    art::{LightDef, SpriteDef},
    class::ClassDef,
    engine_ids::EngineMessage,
    intrinsic::Ability,
    rule::MessageDef,
    sound::SoundDef,
    template::Template,
    trigger::Triggers,
};
use crate::rules::id::Id;

/// The definition of a kind of terrain, such as floor, wall or water.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerrainDef {
    pub(crate) id: Id<TerrainDef>,
    pub(crate) name: String,
    pub(crate) footing: Footing,
    #[serde(default)]
    pub(crate) floods: bool,
    #[serde(default)]
    pub(crate) door: bool,
    /// The class by which a crystal ball finds the terrain.
    pub(crate) class: Option<Id<ClassDef>>,
    /// The terrain that a search may reveal this to be, as for a secret door.
    pub(crate) conceals: Option<Id<TerrainDef>>,
    /// The terrain that this becomes when someone steps on it, as for a closed door. Until then it blocks sight.
    pub(crate) opens: Option<Id<TerrainDef>>,
    /// A sprite drawn upright on the square.
    pub(crate) stands: Option<Id<SpriteDef>>,
    pub(crate) art: TerrainArt,
    pub(crate) ambience: Option<Ambience>,
    /// The sound of a step on it, in place of `step`.
    pub(crate) step: Option<Id<SoundDef>>,
    pub(crate) light: Option<LightDef>,
    /// The animation of a monster that sinks in it, in place of `drown`.
    pub(crate) splash: Option<Id<AnimationDef>>,
    /// Its own words for those of the engine's messages that are about a terrain.
    #[serde(default)]
    pub(crate) messages: BTreeMap<Id<MessageDef>, Template>,
    #[serde(default)]
    pub(crate) on: Triggers,
}

impl TerrainDef {
    /// The messages for which it can have words of its own.
    pub(crate) const OWN_MESSAGES: [EngineMessage; 4] = [
        EngineMessage::AskWater,
        EngineMessage::Drowns,
        EngineMessage::ClimbedOut,
        EngineMessage::Salvaged,
    ];

    pub(crate) fn is_opaque(&self) -> bool {
        self.footing == Footing::Solid || self.opens.is_some()
    }
}

/// An animation, such as a drip, that loops on a share of a terrain's squares.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ambience {
    pub effect: Id<AnimationDef>,
    pub share: f32,
}

/// What a terrain is like to move on: firm ground, water or a solid obstacle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Footing {
    Firm,
    Water,
    /// Stops movement, sight and light.
    Solid,
}

impl Footing {
    /// Whether a creature with these abilities can live on it.
    pub(crate) fn bears(self, abilities: &[Ability]) -> bool {
        match self {
            Self::Firm => !abilities.contains(&Ability::Aquatic),
            Self::Water => Ability::afloat(abilities),
            Self::Solid => false,
        }
    }
}

/// The sprites that draw a terrain. A sprite's frames are alternative tiles here, except where noted.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum TerrainArt {
    Ground {
        tiles: Id<SpriteDef>,
        near_water: Option<Id<SpriteDef>>,
    },
    Wall {
        /// Sixteen frames, one for each way in which four squares can be wall or not.
        top: Id<SpriteDef>,
        high: Id<SpriteDef>,
        low: Id<SpriteDef>,
        short: Id<SpriteDef>,
        shadow: Id<SpriteDef>,
    },
    Liquid {
        bed: Id<SpriteDef>,
        /// An animation for each way in which one or more of four squares can be liquid.
        shores: [Id<SpriteDef>; 15],
        /// Sixteen frames, as for a wall's top, laid over liquid that has liquid on all four sides.
        deep: Option<Id<SpriteDef>>,
        /// Sixteen more, for the ankle-deep sheet that covers the ground between pools.
        shallows: Option<Id<SpriteDef>>,
    },
}

impl TerrainArt {
    pub(crate) fn sprites(&self) -> Vec<Id<SpriteDef>> {
        match *self {
            Self::Ground { tiles, near_water } => [tiles].into_iter().chain(near_water).collect(),
            Self::Wall { top, high, low, short, shadow } => vec![top, high, low, short, shadow],
            Self::Liquid { bed, shores, deep, shallows } => {
                [bed].into_iter().chain(shores).chain(deep).chain(shallows).collect()
            }
        }
    }
}
