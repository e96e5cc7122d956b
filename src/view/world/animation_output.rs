//! What this frame's animations change in the scene: poses, lights, text and the camera.

use bevy::{color::Srgba, platform::collections::HashMap, prelude::*};

use super::{figure::FigureKey, lamp::Lamp, sheets::FrameChoice};
use crate::rules::{
    Id,
    defs::{ActingState, SpriteDef},
};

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
    /// Whether a set piece, or the wind-up to one, is playing.
    pub is_the_hero_acting: bool,
    pub close_up: Option<CloseUp>,
    pub shot: Option<CameraShot>,
    /// Where the hero is to stand, if an animation has her step up to a feature.
    pub hero_mark: Option<Vec2>,
}

/// What the Gallery's camera moves in on: a point of the world, and the height to keep in view round it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CloseUp {
    pub centre: Vec2,
    pub span: f32,
}

/// Where an animation's `Camera` part puts the camera.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CameraShot {
    pub centre: Vec2,
    /// A multiple of the usual zoom.
    pub zoom: f32,
    /// How far the camera has gone from its own place to this one, from 0 to 1.
    pub hold: f32,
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
    pub scale: Vec2,
    pub radians: f32,
    /// How many pixels are cut off the bottom.
    pub sunk: f32,
    pub wash: Srgba,
    pub sprite: Option<Id<SpriteDef>>,
    pub state: Option<Id<ActingState>>,
    /// If left out, the frames loop.
    pub frame: Option<FrameChoice>,
    pub faces_left: Option<bool>,
}

impl Default for Pose {
    fn default() -> Self {
        Self {
            offset: Vec2::ZERO,
            alpha: 1.0,
            scale: Vec2::ONE,
            radians: 0.0,
            sunk: 0.0,
            wash: Srgba::NONE,
            sprite: None,
            state: None,
            frame: None,
            faces_left: None,
        }
    }
}
