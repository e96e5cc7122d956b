//! What this frame's animations ask of the world: poses, lamps, texts and shaking.

use bevy::{color::Srgba, platform::collections::HashMap, prelude::*};

use super::{figure::FigureKey, lamp::Lamp};
use crate::rules::{Id, defs::SpriteDef};

/// What this frame's effects ask of the rest of the scene.
#[derive(Resource, Default)]
pub(crate) struct AnimationOutput {
    /// By whom they pose, so that a pose follows its actor from square to square.
    pub poses: HashMap<FigureKey, Pose>,
    pub lamps: Vec<Lamp>,
    pub captions: Vec<AnimationText>,
    pub darkness: f32,
    pub shake: Vec2,
    pub pull_back: bool,
}

#[derive(Clone)]
pub(crate) struct AnimationText {
    pub text: String,
    pub place: Vec2,
    pub color: Srgba,
}

/// How an effect alters whatever stands on a square.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pose {
    pub offset: Vec2,
    pub alpha: f32,
    pub height: f32,
    pub wash: Srgba,
    pub sprite: Option<Id<SpriteDef>>,
    /// How far through its frames it is, if they play once.
    pub progress: Option<f32>,
    pub faces_left: Option<bool>,
}

impl Default for Pose {
    fn default() -> Self {
        let (sprite, progress, faces_left) = (None, None, None);
        Self {
            offset: Vec2::ZERO,
            alpha: 1.0,
            height: 1.0,
            wash: Srgba::NONE,
            sprite,
            progress,
            faces_left,
        }
    }
}
