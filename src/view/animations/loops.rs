//! The animations that loop by themselves: the hero's auras, each terrain's ambience, and the title.

use bevy::prelude::*;

use crate::{
    game::{Animation, events::AnchorPoint, grid::grid_squares},
    rules::{
        Id, Rules, Stat,
        defs::{Ambience, AnimationDef, EngineAnimation},
    },
    view::{
        playback::Shown,
        world::{TITLE_SQUARE, noise, square_at},
    },
};

/// A looping animation at one moment.
pub(crate) struct Loop {
    pub animation: Animation,
    /// How many times it has played through, and how far it is into the next.
    pub lap: i32,
    pub seconds: f32,
    /// The seed of its particles.
    pub seed: i32,
}

fn looped(
    rules: &Rules,
    id: Id<AnimationDef>,
    on: AnchorPoint,
    seconds: f32,
    seed: i32,
) -> Option<Loop> {
    let length = rules.animations.get(id)?.length.max(0.01);
    Some(Loop {
        animation: Animation::on(id, on),
        lap: seconds.div_euclid(length) as i32,
        seconds: seconds % length,
        seed,
    })
}

pub(crate) fn auras<'a>(
    rules: &'a Rules,
    shown: &'a Shown,
    seconds: f32,
) -> impl Iterator<Item = Loop> + 'a {
    let hero = AnchorPoint::of(shown.hero.uid, shown.hero.square);
    let held = shown.hero.held.iter().filter(|_| shown.stat(Stat::Hp) > 0);
    held.filter_map(move |&(id, _)| looped(rules, rules.intrinsics[id].aura?, hero, seconds, 0))
}

/// Each square that has ambience keeps its own time, so that the drips do not fall together.
pub(crate) fn ambience<'a>(
    rules: &'a Rules,
    shown: &'a Shown,
    in_view: Rect,
    seconds: f32,
) -> impl Iterator<Item = Loop> + 'a {
    let squares = IRect::from_corners(square_at(in_view.min), square_at(in_view.max));
    let squares = grid_squares(squares.size() + 1).map(move |offset| squares.min + offset);
    squares.filter(|&square| shown.sees(square)).filter_map(move |square| {
        let Ambience { effect, share } = rules.terrains[shown.terrain_at(square)?].ambience?;
        let random = |salt| noise([square.x, square.y, salt]);
        let seconds = (random(3) < share).then(|| seconds + 60.0 * random(4))?;
        looped(
            rules,
            effect,
            AnchorPoint { square, actor: None },
            seconds,
            (square.x << 16) + (square.y << 8),
        )
    })
}

pub(crate) fn title(rules: &Rules, seconds: f32) -> Option<Loop> {
    looped(
        rules,
        EngineAnimation::Title.id(),
        AnchorPoint { square: TITLE_SQUARE, actor: None },
        seconds,
        0,
    )
}
