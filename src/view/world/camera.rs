//! Which part of the world is in view, and how large.

use bevy::prelude::*;

use super::{
    animation_output::{AnimationOutput, CloseUp},
    coordinates::{SQUARE, centre_of},
    figure::{Figure, FigureKey},
};
use crate::view::{
    playback::{Presented, Shown, hero_has_arrived},
    screen::Screen,
    settings::Settings,
    state::{FloorMap, LookCursor},
    system_order::ViewSystems,
    window_layout::{DESIGN_SIZE, FOOT_HEIGHT, SIDE_WIDTH},
};

/// The hero moves this far, in art pixels, before the camera does.
const SLACK: Vec2 = Vec2::new(56.0, 24.0);
/// Tall things rise above their squares, so the camera aims a little high.
const AIM: Vec2 = Vec2::new(SQUARE, 0.6 * SQUARE);
const FOLLOW_RATE: f32 = 9.0;
const ZOOM_RATE: f32 = 8.0;
/// The part of the title's painting that every window shows.
const TITLE_SIZE: Vec2 = Vec2::new(426.0, 240.0);
/// Where the title is played, well away from any map.
pub(crate) const TITLE_SQUARE: IVec2 = IVec2::splat(-200);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CameraView>()
        .init_resource::<CoveredEdges>()
        .add_systems(Update, (fit_canvas, follow_hero).chain().in_set(ViewSystems::Light));
}

/// How far panels reach in from the edges of the window, in UI units.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct CoveredEdges {
    pub top: f32,
    pub left: f32,
    pub right: f32,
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
    /// The zoom that the camera returns to after an effect's shot.
    resting_zoom: f32,
    /// The window's size, in UI units.
    pub viewport: Vec2,
    /// The part of the window that no fixed panel covers. The camera keeps the action in the middle of it.
    pub stage: Rect,
    aim: Vec2,
    /// From the middle of the stage to the middle of the window, as far as the camera has followed it.
    off_centre: Vec2,
    /// Window pixels per art pixel. It is a whole number except while the camera moves in or out.
    pixels: f32,
    /// The Gallery's last close-up, and how far the camera has moved to it, from 0 to 1.
    close_up: (Vec2, f32),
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

/// The hero with the enemies that they can see coming, or else with all that is in sight.
fn worth_showing(shown: &Shown) -> Rect {
    let hero = Rect::from_center_size(centre_of(shown.hero.square), Vec2::ZERO);
    let grow = |so_far: Rect, square| so_far.union_point(centre_of(square));
    let mut threats = shown.threats().map(|it| it.square).filter(|&at| shown.sees(at)).peekable();
    match threats.peek() {
        Some(_) => threats.fold(hero, grow),
        None => shown.in_sight.iter().fold(hero, grow),
    }
}

fn fit_canvas(
    time: Res<Time>,
    window: Single<&Window>,
    (ui_scale, screen, covered): (Res<UiScale>, Res<State<Screen>>, Res<CoveredEdges>),
    output: Res<AnimationOutput>,
    (shown, settings, floor_map): (Res<Shown>, Res<Settings>, Res<FloorMap>),
    mut camera_view: ResMut<CameraView>,
) {
    let (window_pixels, pixels_per_unit) =
        (window.physical_size().as_vec2(), window.scale_factor() * ui_scale.0);
    camera_view.viewport = window.size() / ui_scale.0;
    let far_corner = (camera_view.viewport - Vec2::new(covered.right, FOOT_HEIGHT)).max(Vec2::ONE);
    camera_view.stage =
        Rect::from_corners(Vec2::X * covered.left.min(far_corner.x - 1.0), far_corner);
    let stage_pixels = camera_view.stage.size() * pixels_per_unit;

    // The interface's scale leaves the world as it is. The zoom rounds up only when that crops little.
    let whole = |zoom: u32| {
        (zoom as f32 * (window_pixels / DESIGN_SIZE).min_element() + 0.4).floor().max(1.0)
    };
    let fitting = |size: Vec2, room: Vec2| ((room / size).min_element() + 0.01).floor().max(1.0);
    let is_a_show = **screen == Screen::Gallery;
    let usual = whole(settings.zoom + u32::from(is_a_show));
    let far = (usual * 2.0 / 3.0).ceil();
    let (goal, farthest) = match output.close_up.filter(|_| is_a_show) {
        _ if **screen == Screen::Title => [fitting(TITLE_SIZE, window_pixels); 2].into(),
        _ if floor_map.0 => {
            [fitting(extent(&shown).size(), stage_pixels).min(whole(settings.zoom - 1)); 2].into()
        }
        _ if output.pull_back => (far, far),
        Some(close_up) => (
            fitting(
                Vec2::splat(close_up.span.max(SQUARE)),
                Vec2::splat(window_pixels.min_element()),
            )
            .max(far),
            far,
        ),
        None => (usual, far),
    };
    let is_a_cut = screen.is_changed()
        || floor_map.is_changed()
        || settings.is_changed()
        || camera_view.pixels < farthest;
    camera_view.pixels.smooth_nudge(&goal, ZOOM_RATE, time.delta_secs());
    if is_a_cut || (camera_view.pixels - goal).abs() < 0.04 {
        camera_view.pixels = goal;
    }
    let pixels = output.shot.map_or(camera_view.pixels, |shot| {
        camera_view.pixels.lerp((usual * shot.zoom).round().max(farthest), shot.hold)
    });
    camera_view.zoom = pixels / pixels_per_unit;
    camera_view.resting_zoom = camera_view.pixels / pixels_per_unit;
    // Even sides put the camera's centre on a corner between pixels.
    let cover = |pixels: f32| (window_pixels / pixels / 2.0).ceil().max(Vec2::ONE) * 2.0;
    (camera_view.canvas, camera_view.widest) = (cover(pixels), cover(farthest));
}

pub(super) fn follow_hero(
    time: Res<Time>,
    (shown, screen, settings): (Res<Shown>, Res<State<Screen>>, Res<Settings>),
    output: Res<AnimationOutput>,
    (look, floor_map, covered): (Res<LookCursor>, Res<FloorMap>, Res<CoveredEdges>),
    figures: Query<&Figure>,
    events: MessageReader<Presented>,
    mut camera_view: ResMut<CameraView>,
) {
    let Some(hero) = figures.iter().find(|figure| figure.key == FigureKey::Actor(shown.hero.uid))
    else {
        return;
    };
    let view = &mut *camera_view;
    let has_arrived = hero_has_arrived(events);
    if has_arrived {
        (view.aim, view.close_up.1) = (hero.place() + AIM, 0.0);
    }
    let focus = look.0.map_or(hero.place(), centre_of);
    let slack = if **screen == Screen::Gallery { AIM.max(SLACK / 2.0) } else { SLACK };
    let slack = slack.min(view.stage.half_size() / view.zoom / 3.0);
    // A Descent's odds slide in over the world, and in a narrow window would reach the hero.
    let clear_of_the_odds = (view.viewport.x / 2.0 - SIDE_WIDTH) / view.zoom - SQUARE;
    let slack = slack.with_x(slack.x.min(clear_of_the_odds.max(0.0)));
    // Aiming low lifts the hero, and in a low window would put them behind the panels at the top.
    let clear_of_the_top = (view.stage.center().y - covered.top) / view.resting_zoom - SQUARE;
    let lowest_aim = focus - slack.with_y(clear_of_the_top.max(-slack.y).min(slack.y));
    // In a Descent the camera leans, so that little of the window is bare rock and no enemy is under a panel.
    let leans = shown.floor.is_some() && look.0.is_none() && !settings.reduced_motion;
    let wish = if leans { worth_showing(&shown).center() } else { view.aim };
    view.aim.smooth_nudge(&wish.clamp(lowest_aim, focus + slack), FOLLOW_RATE, time.delta_secs());

    let close_up = output.close_up.filter(|_| **screen == Screen::Gallery && !output.pull_back);
    if let Some(CloseUp { centre, .. }) = close_up {
        view.close_up.0 = if view.close_up.1 < 0.01 { centre } else { view.close_up.0 };
        view.close_up.0.smooth_nudge(&centre, ZOOM_RATE, time.delta_secs());
    }
    view.close_up.1.smooth_nudge(
        &f32::from(u8::from(close_up.is_some())),
        ZOOM_RATE,
        time.delta_secs(),
    );

    // The camera glides aside to make way for a menu.
    let off_centre = view.viewport / 2.0 - view.stage.center();
    view.off_centre.smooth_nudge(&off_centre, FOLLOW_RATE, time.delta_secs());
    if has_arrived || settings.reduced_motion {
        view.off_centre = off_centre;
    }
    let off_centre = view.off_centre / Vec2::new(view.zoom, -view.zoom);
    let own = view.aim.lerp(view.close_up.0, view.close_up.1);
    let aim = output.shot.map_or(own, |shot| own.lerp(shot.centre, shot.hold));
    view.centre = match **screen {
        Screen::Title => centre_of(TITLE_SQUARE),
        _ if floor_map.0 => extent(&shown).center() + off_centre,
        _ => aim + output.shake + off_centre,
    }
    .round();
}
