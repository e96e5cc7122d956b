//! Plays every running animation, and the auras (looping animations) of the hero's intrinsics.

use bevy::prelude::*;

use super::part::PlayingPart;
use crate::{
    game::{Animation, Rulebook, events::AnchorPoint},
    rules::defs::{PartKind, SourceSide},
    view::{
        playback::{Playback, Shown},
        settings::Settings,
        world::{
            AnimationOutput, AnimationText, CameraView, DrawList, DrawSprite, Figure, FigureKey,
            Lamp, Sheets, centre_of, depth, noise,
        },
    },
};

impl PlayingPart<'_> {
    fn play(
        &self,
        camera_view: &CameraView,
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
            PartKind::Darken => output.darkness = output.darkness.max(alpha),
            PartKind::Tint(color) => {
                // Blending is linear, where a little light goes much further than a little dark.
                let opacity =
                    alpha.max(0.0).powf(1.0 + self.rules.color(*color).luminance().sqrt());
                draw_list.add(DrawSprite::plain(
                    self.faded(*color, opacity),
                    camera_view.centre,
                    camera_view.canvas * 2.0,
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
        }
    }
}

pub(super) fn play_animations(
    rules: Res<Rulebook>,
    sheets: Res<Sheets>,
    camera_view: Res<CameraView>,
    settings: Res<Settings>,
    time: Res<Time>,
    shown: Res<Shown>,
    playback: Res<Playback>,
    figures: Query<&Figure>,
    mut output: ResMut<AnimationOutput>,
    mut draw_list: ResMut<DrawList>,
) {
    *output = AnimationOutput::default();
    let hero = shown.hero.square;
    // An aura follows the hero's figure, which takes a moment to reach its square.
    let figure = figures.iter().find(|figure| figure.key == FigureKey::Actor(shown.hero.uid));
    let lag = figure.map_or(Vec2::ZERO, |figure| figure.place() - centre_of(hero));
    let auras = shown.hero.held.iter().filter_map(|&(id, _)| {
        let aura = rules.intrinsics[id].aura?;
        let seconds = time.elapsed_secs_wrapped() % rules.animations[aura].length.max(0.01);
        Some((Animation::on(aura, AnchorPoint::of(shown.hero.uid, hero)), seconds, 0, lag))
    });
    let runs = playback
        .runs
        .iter()
        .map(|run| (run.animation.clone(), playback.now - run.started, run.seed, Vec2::ZERO));
    for (ref animation, seconds, seed, lag) in auras.chain(runs) {
        let Some(def) = rules.animations.get(animation.id) else { continue };
        output.pull_back |= def.pull_back;
        let is_mirrored = match def.from {
            Some(SourceSide::Left) => animation.source.square.x > animation.hero.square.x,
            Some(SourceSide::Right) => animation.source.square.x < animation.hero.square.x,
            None => false,
        };
        draw_list.mirror = is_mirrored.then(|| centre_of(animation.hero.square).x);
        let own =
            (&def.parts, animation.targets.first().copied().unwrap_or(animation.source), seconds);
        let for_each = def.each.iter().flat_map(|each| {
            let targets = animation.targets.iter().enumerate();
            targets.map(|(nth, &target)| {
                (&each.parts, target, seconds - each.start_of(nth, animation.targets.len()))
            })
        });
        for (track, (parts, target, seconds)) in (0..).zip([own].into_iter().chain(for_each)) {
            for (nth, part) in
                (0..).zip(parts).filter(|(_, part)| (part.time.0..part.time.1).contains(&seconds))
            {
                let (seconds, seed) = (seconds - part.time.0, seed + track * 100 + nth);
                let playing = PlayingPart {
                    rules: &rules,
                    sheets: &sheets,
                    shown: &shown,
                    animation,
                    target,
                    part,
                    seconds,
                    seed,
                    lag,
                };
                if !(settings.reduced_flashing
                    && matches!(
                        part.play,
                        PartKind::Tint(_) | PartKind::Light { .. } | PartKind::Darken
                    ))
                {
                    playing.play(&camera_view, &mut output, &mut draw_list);
                }
            }
        }
    }
    draw_list.mirror = None;
    if settings.reduced_motion {
        (output.shake, output.pull_back) = (Vec2::ZERO, false);
    }
}
