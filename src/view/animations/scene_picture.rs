//! A small picture of a scene at its peak, for the Gallery's grid. It is played and painted with no renderer.

use std::sync::Arc;

use bevy::prelude::*;

use super::{play::Player, staging::Staging};
use crate::{
    game::{GameEvent, headless::Scene},
    rules::{Rules, defs::PartKind},
    view::{
        playback::Playback,
        widgets::ART_SCALE,
        window_layout::SCENE_PICTURE_SIZE,
        world::{AnimationOutput, DrawList, Sheets, Still, figures_in},
    },
};

/// A scene that has nothing to show gets a blank picture.
pub(crate) fn picture_of_scene(rules: &Arc<Rules>, sheets: &Sheets, scene: &Scene) -> Image {
    paint(rules, sheets, scene).unwrap_or_else(Image::transparent)
}

fn paint(rules: &Arc<Rules>, sheets: &Sheets, scene: &Scene) -> Option<Image> {
    let (events, main) = scene.events(rules);
    let mut animations = events.iter().enumerate().filter_map(|(at, event)| match event {
        GameEvent::Animated(animation) => Some((at, animation)),
        _ => None,
    });
    let (at, animation) =
        animations.clone().find(|(_, it)| Some(it.id) == main).or(animations.next_back())?;
    let known = |event: &GameEvent| {
        if let GameEvent::Perceived(it) = event { Some(it.clone()) } else { None }
    };
    let before = events[..at].iter().rev().find_map(known)?;
    let def = &rules.animations[animation.id];
    let seconds = def.peak.unwrap_or(def.length / 2.0);
    let after = events[at..].iter().find_map(known).filter(|_| seconds >= def.cue);
    let (animation, shown) = Playback::moment(rules, animation, before, after, seconds)?;

    let figures = figures_in(rules, &shown);
    let cast = Vec::from_iter(&figures);
    let staging = Staging::new(rules, &shown, &cast, &animation)?;
    let (mut output, mut draw_list) =
        (AnimationOutput { hero_mark: staging.mark, ..default() }, DrawList::default());
    let (view, settings) = (Rect::default(), &default());
    let mut player =
        Player { sheets, view, settings, output: &mut output, draw_list: &mut draw_list };
    player.play(&staging, seconds, 0, |part| {
        staging.has_cast(part) && !matches!(part.play, PartKind::Tint(_))
    });

    let hero = staging.place_of(animation.hero);
    let mut still = Still { rules, shown: &shown, sheets, output, draw_list };
    let (action, close) = (still.action(hero), SCENE_PICTURE_SIZE / ART_SCALE);
    // What is a little too large is cropped, sooner than shown at half the size.
    let is_away = still.output.shot.is_some();
    let is_a_flight = is_away && !animation.targets.is_empty();
    let size = if action.size().cmple(close * 1.35).all() && !is_a_flight {
        close
    } else {
        SCENE_PICTURE_SIZE
    };
    let reach = if is_away { Vec2::INFINITY } else { size / 2.0 - 14.0 };
    let centre = action.center().clamp(hero - reach, hero + reach);
    Some(still.paint(figures, Rect::from_center_size(centre.round(), size)))
}
