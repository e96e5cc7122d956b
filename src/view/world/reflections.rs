//! The broken images of figures and lights in the water below them.

use bevy::{color::Srgba, prelude::*};

use super::{
    coordinates::{SQUARE, square_at},
    depth,
    draw_list::{DrawList, DrawSprite},
};
use crate::{
    rules::{Rules, defs::TerrainArt},
    view::playback::Shown,
};

/// How many squares down the screen a reflection reaches.
const REACH: i32 = 4;
/// The height of each strip that an image is broken into.
const STRIP: f32 = 2.0;
/// Reflections keep this far from the shore, which is rounded.
const BANK: f32 = 4.0;
const OPACITY: f32 = 0.42;

/// The water in sight, at one moment of its swell.
pub(super) struct WaterMirror<'a> {
    pub rules: &'a Rules,
    pub shown: &'a Shown,
    pub seconds: f32,
}

impl WaterMirror<'_> {
    fn is_pool(&self, square: IVec2) -> bool {
        let is_liquid = |id| matches!(self.rules.terrains[id].art, TerrainArt::Liquid { .. });
        self.shown.terrain_at(square).is_some_and(is_liquid) && self.shown.sees(square)
    }

    /// Whether a strip of this width, centred on `point`, lies on open water.
    fn holds(&self, point: Vec2, width: f32) -> bool {
        let reach = Vec2::new(width / 2.0, BANK);
        [reach, -reach, reach.with_y(-BANK), -reach.with_y(-BANK)]
            .into_iter()
            .all(|corner| self.is_pool(square_at(point + corner)))
    }

    pub(super) fn lies_below(&self, place: Vec2) -> bool {
        (1..=REACH).any(|down| self.is_pool(square_at(place) + IVec2::Y * down))
    }

    /// How far the swell pushes a strip sideways at this height.
    fn sway(&self, y: f32) -> f32 {
        (y * 0.9 + self.seconds * 2.6).sin() + 0.5 * (y * 0.37 - self.seconds * 1.7).sin()
    }

    /// Draws `sprite` upside down, about the height at which it meets the ground.
    pub(super) fn reflect_sprite(
        &self,
        sprite: &DrawSprite,
        ground: f32,
        draw_list: &mut DrawList,
    ) {
        let rows = sprite.sprite.rect.unwrap_or_default().height();
        let top = sprite.centre.y + sprite.size.y / 2.0;
        for row in (0..(rows / STRIP) as u32).map(|nth| nth as f32 * STRIP) {
            let y = 2.0 * ground - (top - (row + STRIP / 2.0) * sprite.size.y / rows);
            let centre = Vec2::new(sprite.centre.x + self.sway(y), y);
            if self.holds(centre, sprite.size.x.abs().min(SQUARE) - BANK) {
                let color = sprite.sprite.color.with_alpha(sprite.sprite.color.alpha() * OPACITY);
                let strip = sprite.clone().rows(row..row + STRIP).tinted(color);
                draw_list.add(DrawSprite {
                    centre,
                    size: strip.size.with_y(-STRIP),
                    radians: 0.0,
                    depth: depth::REFLECTIONS,
                    ..strip
                });
            }
        }
    }

    /// Draws a light's path across the water, as dashes that narrow with distance.
    pub(super) fn reflect_light(&self, color: Srgba, place: Vec2, draw_list: &mut DrawList) {
        if !self.lies_below(place) {
            return;
        }
        let dashes = (REACH as f32 * SQUARE / (STRIP + 1.0)) as u32;
        for nth in 0..dashes {
            let (near, y) = (
                1.0 - nth as f32 / dashes as f32,
                place.y - SQUARE / 2.0 - nth as f32 * (STRIP + 1.0),
            );
            let width = (3.0 + 8.0 * near + 2.0 * self.sway(y * 1.7)).max(1.0);
            let centre = Vec2::new(place.x + 1.5 * self.sway(y), y);
            if self.holds(centre, width) {
                let color = color.with_alpha(0.35 + 0.55 * near);
                draw_list.add(DrawSprite::plain(
                    color,
                    centre,
                    Vec2::new(width, 1.0),
                    depth::REFLECTIONS,
                ));
            }
        }
    }
}
