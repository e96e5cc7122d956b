//! The world, drawn at art resolution on a canvas that the interface scales up.

mod actors;
mod animation_output;
mod bedrock;
mod camera;
mod canvas;
mod compose;
mod coordinates;
pub(crate) mod depth;
mod draw_figures;
mod draw_list;
mod figure;
mod flash_guard;
mod fountains_and_basins;
mod known_terrain;
mod lamp;
mod light;
mod low_health;
mod noise;
mod panel_pass;
mod pools;
mod redraw;
mod reflections;
mod sheets;
mod still;
mod sync_figures;
mod tilemap;
mod tileset;
mod tokens;
mod wall_layout;

pub(crate) use animation_output::{AnimationOutput, AnimationText, CameraShot, CloseUp, Pose};
use bevy::prelude::*;
pub(crate) use camera::{CameraView, CoveredEdges, TITLE_SQUARE};
pub(crate) use coordinates::{SQUARE, centre_of, square_at};
pub(crate) use draw_list::{DrawList, DrawSprite};
pub(crate) use figure::{FEET, Figure, FigureKey, Stance, elbow_room};
pub(crate) use lamp::Lamp;
pub(crate) use noise::noise;
pub(crate) use sheets::{FrameChoice, SheetLayer, Sheets, UploadSheets};
pub(crate) use still::Still;
pub(crate) use sync_figures::figures_in;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<AnimationOutput>()
        .add_plugins((
            sheets::plugin,
            wall_layout::plugin,
            tilemap::plugin,
            sync_figures::plugin,
            camera::plugin,
        ))
        .add_plugins((light::plugin, draw_figures::plugin, draw_list::plugin, flash_guard::plugin))
        .add_plugins((
            bedrock::plugin,
            low_health::plugin,
            tokens::plugin,
            redraw::plugin,
            panel_pass::plugin,
            compose::plugin,
            canvas::plugin,
        ));
}
