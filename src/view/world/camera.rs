//! Which part of the world is in view, and how large.

use bevy::prelude::*;

use super::{
    animation_output::AnimationOutput,
    coordinates::{SQUARE, centre_of},
    figure::{Figure, FigureKey},
};
use crate::{
    game::GameEvent,
    view::{
        playback::{Presented, Shown},
        settings::Settings,
        state::{FloorMap, LookCursor},
        system_order::ViewSystems,
        window_layout::viewport_size,
    },
};

/// The hero moves this far, in art pixels, before the camera does.
const SLACK: Vec2 = Vec2::new(56.0, 24.0);
/// Tall things rise above their squares, so the camera aims a little high.
const AIM: Vec2 = Vec2::new(SQUARE, 0.6 * SQUARE);
const FOLLOW_RATE: f32 = 9.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CameraView>()
        .add_systems(Update, (fit_canvas, follow_hero).chain().in_set(ViewSystems::Light));
}

/// Which part of the world the camera shows, and at what zoom.
#[derive(Resource, Default)]
pub(crate) struct CameraView {
    /// The point of the world in the middle of the viewport, on a whole pixel.
    pub centre: Vec2,
    /// How much is in view, in art pixels. `widest` is the same when fully zoomed out.
    pub canvas: Vec2,
    pub(super) widest: Vec2,
    /// UI units per art pixel.
    pub zoom: f32,
    pub viewport: Vec2,
    aim: Vec2,
    /// How far an animation has zoomed the camera out, from 0 to 1.
    pulled_back: f32,
}

impl CameraView {
    pub(crate) fn to_viewport(&self, point: Vec2) -> Vec2 {
        self.viewport / 2.0 + (point - self.centre) * Vec2::new(self.zoom, -self.zoom)
    }

    pub(crate) fn to_world(&self, point: Vec2) -> Vec2 {
        self.centre + (point - self.viewport / 2.0) / Vec2::new(self.zoom, -self.zoom)
    }
}

/// The part of the world that the player knows, with a margin.
fn extent(shown: &Shown) -> Rect {
    let known =
        shown.known_squares().filter(|(_, it)| **it != default()).map(|(at, _)| centre_of(at));
    known
        .fold(Rect::from_center_size(centre_of(shown.hero.square), Vec2::ZERO), |so_far, at| {
            so_far.union_point(at)
        })
        .inflate(2.0 * SQUARE)
}

fn fit_canvas(
    time: Res<Time>,
    window: Single<&Window>,
    ui_scale: Res<UiScale>,
    output: Res<AnimationOutput>,
    (shown, settings, floor_map): (Res<Shown>, Res<Settings>, Res<FloorMap>),
    mut camera_view: ResMut<CameraView>,
) {
    let pixels_per_unit = window.scale_factor() * ui_scale.0;
    camera_view.viewport = viewport_size(window.size() / ui_scale.0);
    // The interface's scale leaves the world as it is.
    let chosen = (settings.zoom * 100) as f32 / settings.interface_scale as f32;
    let fitting = || (camera_view.viewport / extent(&shown).size()).min_element().min(chosen - 1.0);
    // Animations are drawn to fill the view, so the zoom rounds up only when that crops little of it.
    let pixels = if floor_map.0 {
        fitting() * pixels_per_unit + 0.01
    } else {
        chosen * pixels_per_unit + 0.4
    };
    let close = pixels.floor().max(1.0);
    let far = if floor_map.0 { close } else { (close * 2.0 / 3.0).ceil() };
    let goal = f32::from(u8::from(output.pull_back));
    let step = time.delta_secs() * 3.5;
    camera_view.pulled_back += (goal - camera_view.pulled_back).clamp(-step, step);
    camera_view.zoom = close
        .lerp(far, EaseFunction::SmoothStep.sample_clamped(camera_view.pulled_back))
        / pixels_per_unit;
    // Even sides put the camera's centre on a corner between pixels.
    let cover = |pixels: f32| {
        (camera_view.viewport * pixels_per_unit / pixels / 2.0).ceil().max(Vec2::ONE) * 2.0
    };
    (camera_view.canvas, camera_view.widest) =
        (cover(camera_view.zoom * pixels_per_unit).min(cover(far)), cover(far));
}

pub(super) fn follow_hero(
    time: Res<Time>,
    shown: Res<Shown>,
    output: Res<AnimationOutput>,
    (look, floor_map): (Res<LookCursor>, Res<FloorMap>),
    figures: Query<&Figure>,
    mut events: MessageReader<Presented>,
    mut camera_view: ResMut<CameraView>,
) {
    let Some(hero) = figures.iter().find(|figure| figure.key == FigureKey::Actor(shown.hero.uid))
    else {
        return;
    };
    if events
        .read()
        .filter(|event| matches!(***event, GameEvent::Began | GameEvent::Travelled))
        .count()
        > 0
    {
        camera_view.aim = hero.place() + AIM;
    }
    let focus = look.0.map_or(hero.place(), centre_of);
    let goal = camera_view.aim.clamp(focus - SLACK, focus + SLACK);
    camera_view.aim.smooth_nudge(&goal, FOLLOW_RATE, time.delta_secs());
    camera_view.centre =
        if floor_map.0 { extent(&shown).center() } else { camera_view.aim + output.shake }.round();
}
