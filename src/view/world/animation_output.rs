//! What this frame's animations change in the scene: poses, lights, text and the camera.

use bevy::{color::Srgba, platform::collections::HashMap, prelude::*};

use super::{figure::FigureKey, lamp::Lamp};
use crate::rules::{Id, defs::SpriteDef};

/// The poses, lights, text and camera movement that this frame's animations ask for.
#[derive(Resource, Default)]
pub(crate) struct AnimationOutput {
    /// Keyed by figure, so that a pose follows its actor from square to square.
    pub poses: HashMap<FigureKey, Pose>,
    pub lamps: Vec<Lamp>,
    pub captions: Vec<AnimationText>,
    pub darkness: f32,
    pub shake: Vec2,
    pub pull_back: bool,
}

/// Text that an animation shows at a point of the world.
#[derive(Clone)]
pub(crate) struct AnimationText {
    pub text: String,
    pub place: Vec2,
    pub color: Srgba,
}

/// How animations move, fade, stretch or recolour a `Figure`, or swap its sprite, for one frame.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pose {
    pub offset: Vec2,
    pub alpha: f32,
    pub height: f32,
    pub wash: Srgba,
    pub sprite: Option<Id<SpriteDef>>,
    /// How far through its frames `sprite` is, from 0 to 1, if they play once.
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
