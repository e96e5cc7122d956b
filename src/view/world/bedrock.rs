//! The dim rock that fills the window beyond the known map.

use bevy::{color::Srgba, prelude::*};

use super::{
    camera::CameraView,
    depth,
    draw_list::{DrawList, DrawSprite},
    light::LightMap,
    sheets::{SheetLayer, Sheets},
};
use crate::{
    game::grid::grid_squares,
    rules::defs::EngineSprite,
    view::{screen::Screen, system_order::ViewSystems},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw_bedrock.in_set(ViewSystems::Draw).run_if(not(in_state(Screen::Title))),
    );
}

/// A smaller sprite would take too many copies to cover the view, and is stretched to this.
const LEAST_SIDE: f32 = 32.0;

fn draw_bedrock(
    sheets: Res<Sheets>,
    light: Res<LightMap>,
    camera_view: Res<CameraView>,
    mut draw_list: ResMut<DrawList>,
) {
    let Some(sheet) = sheets.get(&EngineSprite::Bedrock.id()) else { return };
    // The light multiplies all that is out of sight by `memory`. Undoing that leaves the rock as it was drawn.
    let tint = Srgba::from_vec3(light.memory.max(Vec3::splat(0.1)).recip());
    let size = sheet.size.max(Vec2::splat(LEAST_SIDE));
    let first = ((camera_view.centre - camera_view.canvas / 2.0) / size).floor();
    for nth in grid_squares((camera_view.canvas / size).ceil().as_ivec2() + 1) {
        let centre = (first + nth.as_vec2() + 0.5) * size;
        let sprite = DrawSprite::of(sheet, 0, SheetLayer::Whole, centre, depth::BEDROCK);
        draw_list.add(DrawSprite { size, ..sprite }.tinted(tint));
    }
}
