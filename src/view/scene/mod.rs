//! The world, drawn at art resolution on a canvas that the interface scales up.

mod camera;
mod canvas;
mod compose;
mod figures;
mod flashes;
mod layout;
mod light;
mod painter;
mod portrait;
mod sheets;
mod tiles;
mod tileset;

use bevy::prelude::*;
pub(super) use camera::Lens;
pub(super) use figures::{Figure, Key};
pub(super) use light::Lamp;
pub(super) use painter::{Dab, Painter};
pub(super) use sheets::{Layer, Sheets};

use crate::rules::defs::TILE;

pub(super) const SQUARE: f32 = TILE as f32;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((sheets::plugin, layout::plugin, tiles::plugin, camera::plugin)).add_plugins((
        canvas::plugin,
        compose::plugin,
        light::plugin,
        figures::plugin,
        flashes::plugin,
        painter::plugin,
    ));
}

/// What is drawn over what.
pub(super) mod depth {
    pub const GROUND: f32 = 0.0;
    pub const SHORE: f32 = 1.0;
    pub const WALL_SHADOW: f32 = 2.0;
    pub const WALL_TOP: f32 = 3.0;
    pub const LIGHT: f32 = 4.0;
    pub const WATER: f32 = 5.0;
    pub const FLAT: f32 = 6.0;
    pub const SHADOW: f32 = 7.0;
    pub const MARKS: f32 = 300.0;
    pub const EFFECTS: f32 = 310.0;
    pub const SENSED: f32 = 340.0;

    /// Standing things are sorted by row; `y` is their height on the canvas.
    pub fn standing(y: f32) -> f32 {
        10.0 - y / super::SQUARE
    }
}

/// Rows count down the map, and y counts up the canvas.
pub(super) fn centre_of(square: IVec2) -> Vec2 {
    (square.as_vec2() + 0.5) * Vec2::new(SQUARE, -SQUARE)
}

pub(super) fn square_at(point: Vec2) -> IVec2 {
    (point / Vec2::new(SQUARE, -SQUARE)).floor().as_ivec2()
}

/// A number from 0 up to 1 that depends only on `seeds`. Cosmetics never touch the game's dice.
pub(super) fn noise(seeds: [i32; 3]) -> f32 {
    let stir = |hash: u32, seed: i32| {
        let hash = (hash ^ seed as u32).wrapping_mul(0x9e37_79b1);
        (hash ^ (hash >> 15)).wrapping_mul(0x85eb_ca6b).rotate_left(13)
    };
    (stir(seeds.into_iter().fold(0x1234_5678, stir), 0) >> 8) as f32 / (1 << 24) as f32
}
