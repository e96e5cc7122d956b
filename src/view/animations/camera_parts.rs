//! The parts of an animation that direct the eye: one that flies the camera, and an iris round what it sees.

use bevy::{color::Srgba, prelude::*};

use super::part::PlayingPart;
use crate::{
    rules::defs::CameraPart,
    view::world::{CameraShot, DrawList, DrawSprite, centre_of, depth},
};

/// The share of each leg of a flight that is spent moving. The camera rests for the remainder.
const MOVING_SHARE: f32 = 0.45;
/// An iris reaches this far, which is beyond any window.
const IRIS_REACH: f32 = 1000.0;

impl PlayingPart<'_> {
    /// With `is_calm`, the camera cuts from place to place, and does not zoom.
    pub(super) fn shot(
        &self,
        camera: &CameraPart,
        place: Vec2,
        alpha: f32,
        is_calm: bool,
    ) -> CameraShot {
        let stops = self.staging.animation.targets.iter().take(camera.stops.into());
        let path: Vec<_> =
            [place].into_iter().chain(stops.map(|it| centre_of(it.square))).collect();
        let legs = path.len() - 1;
        let flown = self.part.travel.at(self.progress()).clamp(0.0, 1.0) * legs as f32;
        let leg = (flown as usize).min(legs.saturating_sub(1));
        let moved = EaseFunction::SmoothStep.sample_clamped((flown - leg as f32) / MOVING_SHARE);
        let (from, to, hold) = (path[leg], path[(leg + 1).min(legs)], alpha.clamp(0.0, 1.0));
        match is_calm {
            true => CameraShot { centre: to, zoom: 1.0, hold: hold.floor() },
            false => CameraShot {
                centre: from.lerp(to, moved),
                zoom: camera.zoom.at(self.progress()).min(8.0),
                hold,
            },
        }
    }
}

/// Covers all but a disc, with one pair of bars for each run of rows in which the disc is equally wide.
pub(super) fn draw_iris(centre: Vec2, radius: f32, color: Srgba, draw_list: &mut DrawList) {
    let (centre, radius) = (centre.round(), radius.clamp(0.0, IRIS_REACH / 2.0).round() as i32);
    let half_width =
        |row: i32| ((radius * radius) as f32 - (row as f32 + 0.5).powi(2)).max(0.0).sqrt().round();
    let mut cover = |near: Vec2, far: Vec2| {
        for sign in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
            draw_list.add(DrawSprite::plain(
                color,
                centre + sign * near.midpoint(far),
                far - near,
                depth::IRIS,
            ));
        }
    };
    let rows: Vec<_> = (0..radius).collect();
    for run in rows.chunk_by(|a, b| half_width(*a) == half_width(*b)) {
        let near = Vec2::new(half_width(run[0]), run[0] as f32);
        cover(near, Vec2::new(IRIS_REACH, near.y + run.len() as f32));
    }
    cover(Vec2::Y * radius as f32, Vec2::splat(IRIS_REACH));
}
