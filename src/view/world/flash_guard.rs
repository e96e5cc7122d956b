//! Keeps the picture from flashing more than three times a second, whatever a pack's animations do.
//!
//! Each frame is first sampled on the CPU, at a grid of points. If showing it would make one change of
//! brightness or colour too many, the window keeps the previous frame until another change is allowed.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::{
    animation_output::{AnimationOutput, AnimationText},
    camera::CameraView,
    coordinates::square_at,
    draw_list::{DrawList, paint},
    light::LightMap,
    wall_layout::WallLayout,
};
use crate::{game::grid::grid_squares, rules::defs::Picture, view::system_order::ViewSystems};

/// A flash is two changes, there and back.
const MAX_CHANGES: usize = 6;
/// A little over a second, so that an uneven frame cannot bring a fourth flash within one.
const PERIOD: Duration = Duration::from_millis(1100);
/// The swing, from 0 to 1 in one of red, green and blue, that counts as a change: in the mean of
/// the whole picture, and in that of a ninth of it.
const SWINGS: (f32, f32) = (0.03, 0.09);
const POINTS: IVec2 = IVec2::new(48, 30);
/// Terrain is not sampled tile by tile. It is taken to be this bright under full light.
const TERRAIN: f32 = 0.4;
const BEDROCK: f32 = 0.2;
/// Animations' text is drawn over the sampled picture, so text longer than this has its own rate limit.
const MAX_LIVELY_LETTERS: usize = 60;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FlashGuard>()
        .add_systems(
            Update,
            slow_large_captions.after(ViewSystems::Animate).before(ViewSystems::Draw),
        )
        .add_systems(Update, check_frame_for_flashing.in_set(ViewSystems::Paint).before(paint));
}

/// Tracks the rises and falls of one colour channel in one part of the picture.
#[derive(Default)]
struct BrightnessHistory {
    /// The highest or lowest level since the channel last changed direction.
    extreme: f32,
    is_falling: bool,
    changes: VecDeque<Duration>,
}

impl BrightnessHistory {
    fn would_turn(&self, level: f32, least: f32) -> bool {
        (if self.is_falling { level - self.extreme } else { self.extreme - level }) >= least
    }

    fn is_spent(&self, now: Duration) -> bool {
        self.changes.len() == MAX_CHANGES && now - self.changes[0] < PERIOD
    }

    fn follow(&mut self, level: f32, least: f32, now: Duration) {
        if self.would_turn(level, least) {
            self.is_falling ^= true;
            self.changes.push_back(now);
            self.changes.drain(..self.changes.len().saturating_sub(MAX_CHANGES));
        }
        self.extreme =
            if self.is_falling { self.extreme.min(level) } else { self.extreme.max(level) };
    }
}

/// Limits flashing, for photosensitive players: tracks recent changes of colour, and withholds frames.
#[derive(Resource, Default)]
pub(super) struct FlashGuard {
    /// Red, green and blue: of the whole picture, and then of each ninth.
    swings: [[BrightnessHistory; 3]; 10],
    /// Whether this frame is to be withheld.
    pub is_holding: bool,
}

pub(super) fn check_frame_for_flashing(
    time: Res<Time<Real>>,
    (camera_view, layout, light): (Res<CameraView>, Res<WallLayout>, Res<LightMap>),
    mut draw_list: ResMut<DrawList>,
    mut guard: ResMut<FlashGuard>,
) {
    let (means, now) =
        (means(&sketch(&camera_view, &layout, &light, &mut draw_list)), time.elapsed());
    let parts = guard.swings.iter_mut().zip(means).enumerate();
    let mut readings: Vec<_> = parts
        .flat_map(|(nth, (swings, mean))| {
            let least = if nth == 0 { SWINGS.0 } else { SWINGS.1 };
            swings.iter_mut().zip(mean.to_array()).map(move |(swing, level)| (swing, level, least))
        })
        .collect();
    let is_too_soon = readings
        .iter()
        .any(|(swing, level, least)| swing.would_turn(*level, *least) && swing.is_spent(now));
    if !is_too_soon {
        readings.iter_mut().for_each(|(swing, level, least)| swing.follow(*level, *least, now));
    }
    guard.is_holding = is_too_soon;
}

/// The linear colour of this frame at each of the points, row by row from the bottom.
fn sketch(
    camera_view: &CameraView,
    layout: &WallLayout,
    light: &LightMap,
    draw_list: &mut DrawList,
) -> Vec<Vec3> {
    let (corner, gap) =
        (camera_view.centre - camera_view.canvas / 2.0, camera_view.canvas / POINTS.as_vec2());
    let place = |point: IVec2| corner + (point.as_vec2() + 0.5) * gap;
    let terrain = |at: Vec2| {
        let color = match layout.get(square_at(at)) {
            cell if cell.in_sight => TERRAIN * light.at(at),
            cell if cell.terrain.is_some() => TERRAIN * light.memory,
            _ => BEDROCK * light.bedrock,
        };
        let color = color.clamp(Vec3::ZERO, Vec3::ONE);
        color * color
    };
    let mut colors: Vec<_> = grid_squares(POINTS).map(|point| terrain(place(point))).collect();
    for sprite in draw_list.in_order() {
        let reach = if sprite.radians == 0.0 {
            sprite.size.abs()
        } else {
            Vec2::splat(sprite.size.length())
        } / 2.0;
        let in_points = |at: Vec2| (at - corner) / gap - 0.5;
        let first = in_points(sprite.centre - reach).ceil().as_ivec2().clamp(IVec2::ZERO, POINTS);
        let last =
            in_points(sprite.centre + reach).floor().as_ivec2().clamp(IVec2::NEG_ONE, POINTS - 1);
        for point in grid_squares(last - first + 1).map(|offset| first + offset) {
            let (over, under) = (
                sprite.color_at(place(point)),
                &mut colors[(point.y * POINTS.x + point.x) as usize],
            );
            *under = under.lerp(over.truncate(), over.w);
        }
    }
    colors
}

/// The mean colour, roughly gamma-corrected, of all the samples and then of each ninth of the picture.
fn means(sketch: &[Vec3]) -> [Vec3; 10] {
    let mut means = [Vec3::ZERO; 10];
    for (point, color) in grid_squares(POINTS).zip(sketch) {
        let (ninth, share) = (point * 3 / POINTS, color.map(f32::sqrt) / sketch.len() as f32);
        means[0] += share;
        means[(1 + ninth.y * 3 + ninth.x) as usize] += 9.0 * share;
    }
    means
}

fn slow_large_captions(
    time: Res<Time<Real>>,
    mut output: ResMut<AnimationOutput>,
    mut shown: Local<(Vec<AnimationText>, Duration)>,
) {
    let is_large = |captions: &[AnimationText]| {
        captions.iter().map(|it| it.text.len()).sum::<usize>() > MAX_LIVELY_LETTERS
    };
    let is_too_soon = time.elapsed() - shown.1 < PERIOD / MAX_CHANGES as u32;
    if !is_large(&shown.0) && !is_large(&output.captions) {
        shown.0.clone_from(&output.captions);
    } else if is_too_soon {
        output.captions.clone_from(&shown.0);
    } else {
        *shown = (output.captions.clone(), time.elapsed());
    }
}

/// Caps `fps` for a tile that would flash. The graphics card animates tiles, so [`check_frame_for_flashing`] cannot check them.
pub(super) fn safe_tile_fps(picture: &Picture, fps: f32) -> f32 {
    /// Slow enough for the fastest animation speed in the settings.
    const SLOW: f32 = 1.25;
    let mean = |frame: u32| {
        let pixels = grid_squares(picture.size().as_ivec2())
            .map(|at| picture.strip[(frame * picture.width + at.x as u32, at.y as u32)].0);
        let sum: Vec3 = pixels
            .map(|color| Vec4::from(color.map(f32::from)) / 255.0)
            .map(|it| it.truncate() * it.w)
            .sum();
        sum / picture.size().element_product() as f32
    };
    let means: Vec<_> = (0..picture.frames()).map(mean).collect();
    let swings = means.iter().any(|a| means.iter().any(|b| (*a - *b).max_element() >= SWINGS.1));
    if swings { fps.clamp(-SLOW, SLOW) } else { fps }
}
