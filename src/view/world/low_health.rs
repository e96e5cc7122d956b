//! The red that closes in from the window's edges while the hero is near death.

use bevy::prelude::*;

use super::{
    camera::CameraView,
    depth,
    draw_list::{DrawList, DrawSprite},
};
use crate::{
    game::Rulebook,
    rules::defs::ThemeColor,
    view::{playback::Shown, screen::Screen, settings::Settings, system_order::ViewSystems},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw_red_edges.in_set(ViewSystems::Draw).run_if(not(in_state(Screen::Title))),
    );
}

/// How far each translucent band reaches in from the edge, in art pixels.
const BANDS: [f32; 4] = [3.0, 7.0, 13.0, 22.0];

fn draw_red_edges(
    time: Res<Time>,
    (rules, shown, settings): (Res<Rulebook>, Res<Shown>, Res<Settings>),
    camera_view: Res<CameraView>,
    mut is_low: Local<bool>,
    mut draw_list: ResMut<DrawList>,
) {
    if shown.is_changed() || rules.is_changed() {
        *is_low = shown.is_low_on_health(&rules);
    }
    if !*is_low {
        return;
    }
    let is_calm = settings.reduced_flashing || settings.reduced_motion;
    let throb = if is_calm { 0.0 } else { (time.elapsed_secs_wrapped() * 3.0).sin() };
    let color = rules.color(ThemeColor::Bad.id()).with_alpha(0.05 + 0.015 * throb);
    let CameraView { centre, canvas, .. } = *camera_view;
    for (reach, side) in BANDS
        .into_iter()
        .flat_map(|reach| [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|side| (reach, side)))
    {
        let size = Vec2::select(side.cmpeq(Vec2::ZERO), canvas, Vec2::splat(reach));
        draw_list.add(DrawSprite::plain(
            color,
            centre + side * (canvas - reach) / 2.0,
            size,
            depth::SENSED,
        ));
    }
}
