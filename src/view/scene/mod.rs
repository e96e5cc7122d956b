//! The world, drawn at art resolution on a canvas that the interface scales up.

mod camera;
mod canvas;
mod compose;
mod coordinates;
pub(crate) mod depth;
mod figures;
mod flashes;
mod layout;
mod light;
mod noise;
mod painter;
mod portrait;
mod sheets;
mod tiles;
mod tileset;

use bevy::prelude::*;
pub(crate) use camera::Lens;
pub(crate) use coordinates::{SQUARE, centre_of, square_at};
pub(crate) use figures::{Figure, Key};
pub(crate) use light::Lamp;
pub(crate) use noise::noise;
pub(crate) use painter::{Dab, Painter};
pub(crate) use sheets::{Layer, Sheets};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((sheets::plugin, layout::plugin, tiles::plugin, camera::plugin)).add_plugins((
        canvas::plugin,
        compose::plugin,
        light::plugin,
        figures::plugin,
        flashes::plugin,
        painter::plugin,
    ));
}
