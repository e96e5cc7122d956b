//! Plays every running or looping animation.

use bevy::prelude::*;

use super::{
    camera_parts::draw_iris,
    loops::{Loop, ambience, auras, title},
    part::PlayingPart,
    staging::{Staging, TimedPart},
};
use crate::{
    game::Rulebook,
    rules::defs::{AnimationPart, PartKind},
    view::{
        playback::{AFTERGLOW_SECONDS, Playback, Shown},
        screen::Screen,
        settings::Settings,
        world::{
            AnimationOutput, AnimationText, CameraView, DrawList, DrawSprite, Figure, Lamp, Sheets,
            depth, noise,
        },
    },
};

impl PlayingPart<'_> {
    fn play(
        &self,
        view: Rect,
        is_calm: bool,
        output: &mut AnimationOutput,
        draw_list: &mut DrawList,
    ) {
        let progress = self.progress();
        let (place, alpha) = (self.place_at(progress), self.part.alpha.at(progress));
        match &self.part.play {
            PartKind::Sprite(stamp) => self.stamp(stamp, place, alpha, draw_list),
            PartKind::Particles(particles) => self.particles(particles, draw_list),
            PartKind::Ring(ring) => self.ring(ring, place, alpha, draw_list),
            PartKind::Rays(rays) => self.rays(rays, place, alpha, draw_list),
            PartKind::Body(body) => {
                if let Some(figure) = self.posed_figure() {
                    self.pose(body, place, alpha, output.poses.entry(figure).or_default());
                }
            }
            PartKind::Light { color, radius } => {
                output.lamps.push(Lamp {
                    place,
                    light: self.rules.color(*color).to_vec3() * alpha,
                    radius: radius.at(progress),
                });
            }
            PartKind::Camera(camera) => {
                output.shot = Some(self.shot(camera, place, alpha, is_calm))
            }
            PartKind::Iris { color, radius } => {
                let centre = output.shot.map_or(place, |shot| shot.centre);
                draw_iris(centre, radius.at(progress), self.faded(*color, alpha), draw_list);
            }
            PartKind::Darken => output.darkness = output.darkness.max(alpha),
            PartKind::Tint(color) => {
                // Blending is linear, where a little light goes much further than a little dark.
                let opacity =
                    alpha.max(0.0).powf(1.0 + self.rules.color(*color).luminance().sqrt());
                draw_list.add(DrawSprite::plain(
                    self.faded(*color, opacity),
                    output
                        .shot
                        .map_or(view.center(), |shot| view.center().lerp(shot.centre, shot.hold)),
                    view.size() * 4.0,
                    depth::ANIMATIONS,
                ));
            }
            PartKind::Shake(pixels) => {
                let jolt =
                    |axis| noise([self.seed, (self.seconds * 30.0) as i32, axis]) * 2.0 - 1.0;
                output.shake += Vec2::new(jolt(0), jolt(1)) * (pixels * alpha).clamp(-32.0, 32.0);
            }
            PartKind::Text { text, color } => {
                output.captions.push(AnimationText {
                    text: text.clone(),
                    place,
                    color: self.faded(*color, alpha),
                });
            }
            // `view::sound` reads these from the timeline itself.
            PartKind::Sound(_) => {}
        }
    }
}

/// Plays animations into this frame's sprites and `AnimationOutput`.
pub(super) struct Player<'a> {
    pub sheets: &'a Sheets,
    /// The part of the world that is in view.
    pub view: Rect,
    pub settings: &'a Settings,
    pub output: &'a mut AnimationOutput,
    pub draw_list: &'a mut DrawList,
}

impl Player<'_> {
    pub(super) fn play(
        &mut self,
        staging: &Staging,
        seconds: f32,
        seed: i32,
        is_wanted: impl Fn(&AnimationPart) -> bool,
    ) {
        for TimedPart { part, target, seconds, index } in staging.parts_at(seconds) {
            let flashes =
                matches!(part.play, PartKind::Tint(_) | PartKind::Light { .. } | PartKind::Darken);
            if is_wanted(part) && !(flashes && self.settings.reduced_flashing) {
                let (rules, sheets, seed) = (staging.rules, self.sheets, seed + index);
                let playing = PlayingPart { rules, sheets, staging, target, part, seconds, seed };
                playing.play(self.view, self.settings.reduced_motion, self.output, self.draw_list);
            }
        }
    }
}

pub(super) fn play_animations(
    (rules, shown, screen): (Res<Rulebook>, Res<Shown>, Res<State<Screen>>),
    time: Res<Time>,
    playback: Res<Playback>,
    figures: Query<&Figure>,
    (sheets, camera_view, settings): (Res<Sheets>, Res<CameraView>, Res<Settings>),
    (mut output, mut draw_list): (ResMut<AnimationOutput>, ResMut<DrawList>),
) {
    let in_view = Rect::from_center_size(camera_view.centre, camera_view.canvas);
    let mut player = Player {
        sheets: &sheets,
        view: in_view,
        settings: &settings,
        output: &mut output,
        draw_list: &mut draw_list,
    };
    let was_acting = std::mem::take(&mut *player.output).is_the_hero_acting;

    let figures: Vec<_> = figures.iter().collect();
    let (seconds, is_calm) = (time.elapsed_secs_wrapped(), player.settings.reduced_motion);
    let loops: Vec<_> = match **screen {
        Screen::Title => title(&rules, if is_calm { 0.0 } else { seconds }).into_iter().collect(),
        _ => auras(&rules, &shown, seconds)
            .chain(ambience(&rules, &shown, in_view, seconds).filter(|_| !is_calm))
            .collect(),
    };
    for Loop { animation, seconds, seed, .. } in &loops {
        if let Some(staging) = Staging::new(&rules, &shown, &figures, animation) {
            let is_an_aura = animation.hero.actor.is_some();
            // While she acts she is not where an aura expects her, so only what it does to her body goes on.
            let is_wanted = |part: &AnimationPart| {
                !(is_an_aura && was_acting)
                    || matches!(part.play, PartKind::Body(_) | PartKind::Light { .. })
            };
            player.play(
                &Staging { follows_the_hero: is_an_aura, ..staging },
                *seconds,
                *seed,
                is_wanted,
            );
        }
    }

    for run in &playback.runs {
        let Some(staging) = Staging::new(&rules, &shown, &figures, &run.animation) else {
            continue;
        };
        player.play(&staging, playback.now - run.started, run.seed, |part| staging.has_cast(part));
        let output = &mut *player.output;
        if playback.now < run.acts_until {
            output.is_the_hero_acting |= staging.def.peak.is_some() || staging.mark.is_some();
            output.pull_back |= staging.def.pull_back
                && !(**screen == Screen::Gallery && staging.def.span.is_some());
            output.hero_mark = staging
                .mark
                .filter(|_| shown.hero.square == run.animation.hero.square)
                .or(output.hero_mark);
        }
        if playback.now < run.acts_until + AFTERGLOW_SECONDS {
            output.close_up = staging.close_up().or(output.close_up);
        }
    }
    if is_calm {
        let output = &mut *player.output;
        (output.shake, output.pull_back, output.close_up) = (Vec2::ZERO, false, None);
    }
}
