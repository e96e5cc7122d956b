//! The tokens that circle a feature beside the hero, such as the pearls at stake in a fountain.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    coordinates::{SQUARE, centre_of},
    depth,
    draw_list::{DrawList, DrawSprite},
    sheets::{FrameChoice, SheetLayer, Sheets},
};
use crate::{
    game::Rulebook,
    view::{playback::Shown, settings::Settings, system_order::ViewSystems},
};

const MAX_TOKENS: i64 = 24;
/// The half-widths of their orbit in art pixels, and how far it floats above the feature's square.
const ORBIT: Vec2 = Vec2::new(21.0, 8.0);
const LIFT: f32 = 20.0;
const SECONDS_A_TURN: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_tokens.in_set(ViewSystems::Draw));
}

fn draw_tokens(
    time: Res<Time>,
    (rules, shown, settings): (Res<Rulebook>, Res<Shown>, Res<Settings>),
    sheets: Res<Sheets>,
    mut draw_list: ResMut<DrawList>,
) {
    let seconds = if settings.reduced_motion { 0.0 } else { time.elapsed_secs_wrapped() };
    for (square, sprite, count) in shown.tokens_beside(&rules) {
        let (Some(sheet), count) = (sheets.get(&sprite), count.min(MAX_TOKENS)) else { continue };
        for nth in 0..count {
            let offset =
                Vec2::from_angle(TAU * (nth as f32 / count as f32 + seconds / SECONDS_A_TURN))
                    * ORBIT;
            let (ground, frame) = (
                centre_of(square) + offset,
                sheet.frame(FrameChoice::Looping(seconds + nth as f32 / 3.0)),
            );
            // Those at the back pass behind the feature.
            let depth = if offset.y > 0.0 {
                depth::standing(centre_of(square).y + SQUARE)
            } else {
                depth::MARKS
            };
            draw_list.add(DrawSprite::of(
                sheet,
                frame,
                SheetLayer::Whole,
                ground + Vec2::Y * LIFT,
                depth,
            ));
        }
    }
}
