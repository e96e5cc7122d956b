//! One source of light.

use bevy::prelude::*;

use crate::rules::{Rules, defs::LightDef};

/// A point light for one frame, from a figure or an animation.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lamp {
    pub place: Vec2,
    /// The light's colour times its strength.
    pub light: Vec3,
    /// In squares.
    pub radius: f32,
}

impl Lamp {
    pub(super) fn of(def: LightDef, place: Vec2, rules: &Rules, seconds: f32) -> Self {
        let phase = seconds + place.x * 0.37;
        let waver = 0.6 * (phase * 7.3).sin() * (phase * 2.9).cos() + 0.4 * (phase * 13.1).sin();
        let strength = def.strength * (1.0 + def.flicker * waver * 0.6);
        Self { place, light: rules.color(def.color).to_vec3() * strength, radius: def.radius }
    }
}
