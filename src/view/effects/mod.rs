//! Plays timelines. Every part is a pure function of time, so skipping one leaves nothing behind.

mod shapes;

use bevy::{color::Srgba, platform::collections::HashMap, prelude::*};

use super::{
    Frame,
    playback::{Playback, Shown},
    scene::{Dab, Figure, Key, Lamp, Lens, Painter, Sheets, centre_of, depth, noise},
    settings::Settings,
};
use crate::{
    game::{Animation, Rulebook, events::AnchorPoint},
    rules::{
        Id, Rules,
        defs::{Anchor, AnimationPart, ColorDef, PartKind, PosePart, SourceSide, SpriteDef},
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Staging>().add_systems(Update, play_effects.in_set(Frame::Animate));
}

/// What this frame's effects ask of the rest of the scene.
#[derive(Resource, Default)]
pub(crate) struct Staging {
    pub poses: HashMap<Key, Pose>,
    pub lamps: Vec<Lamp>,
    pub captions: Vec<Caption>,
    pub darkness: f32,
    pub shake: Vec2,
    pub pull_back: bool,
}

#[derive(Clone)]
pub(crate) struct Caption {
    pub text: String,
    pub place: Vec2,
    pub color: Srgba,
}

/// How an effect alters whatever stands on a square.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pose {
    pub offset: Vec2,
    pub alpha: f32,
    pub height: f32,
    pub wash: Srgba,
    pub sprite: Option<Id<SpriteDef>>,
    /// How far through its frames it is, if they play once.
    pub progress: Option<f32>,
    pub faces_left: Option<bool>,
}

impl Default for Pose {
    fn default() -> Self {
        let (sprite, progress, faces_left) = (None, None, None);
        Self {
            offset: Vec2::ZERO,
            alpha: 1.0,
            height: 1.0,
            wash: Srgba::NONE,
            sprite,
            progress,
            faces_left,
        }
    }
}

/// One part, at one moment.
struct Moment<'a> {
    rules: &'a Rules,
    sheets: &'a Sheets,
    shown: &'a Shown,
    showing: &'a Animation,
    target: AnchorPoint,
    part: &'a AnimationPart,
    /// Since the part began.
    seconds: f32,
    /// Tells this part's particles from every other's.
    seed: i32,
    lag: Vec2,
}

fn play_effects(
    rules: Res<Rulebook>,
    sheets: Res<Sheets>,
    lens: Res<Lens>,
    settings: Res<Settings>,
    time: Res<Time>,
    shown: Res<Shown>,
    playback: Res<Playback>,
    figures: Query<&Figure>,
    mut staging: ResMut<Staging>,
    mut painter: ResMut<Painter>,
) {
    *staging = Staging::default();
    let hero = shown.hero.square;
    // An aura keeps to the hero's figure, which takes a moment to reach its square.
    let figure = figures.iter().find(|figure| figure.key == Key::Actor(shown.hero.uid));
    let lag = figure.map_or(Vec2::ZERO, |figure| figure.place() - centre_of(hero));
    let auras = shown.hero.held.iter().filter_map(|&(id, _)| {
        let effect = rules.intrinsics[id].aura?;
        let seconds = time.elapsed_secs_wrapped() % rules.animations[effect].length.max(0.01);
        Some((Animation::on(effect, AnchorPoint::of(shown.hero.uid, hero)), seconds, 0, lag))
    });
    let runs = playback
        .runs
        .iter()
        .map(|run| (run.showing.clone(), playback.now - run.started, run.seed, Vec2::ZERO));
    for (ref showing, seconds, seed, lag) in auras.chain(runs) {
        let Some(def) = rules.animations.get(showing.id) else { continue };
        staging.pull_back |= def.pull_back;
        let is_mirrored = match def.from {
            Some(SourceSide::Left) => showing.source.square.x > showing.hero.square.x,
            Some(SourceSide::Right) => showing.source.square.x < showing.hero.square.x,
            None => false,
        };
        painter.mirror = is_mirrored.then(|| centre_of(showing.hero.square).x);
        let own = (&def.parts, showing.targets.first().copied().unwrap_or(showing.source), seconds);
        let for_each = def.each.iter().flat_map(|each| {
            let targets = showing.targets.iter().enumerate();
            targets.map(|(nth, &target)| {
                (&each.parts, target, seconds - each.start_of(nth, showing.targets.len()))
            })
        });
        for (track, (parts, target, seconds)) in (0..).zip([own].into_iter().chain(for_each)) {
            for (nth, part) in
                (0..).zip(parts).filter(|(_, part)| (part.time.0..part.time.1).contains(&seconds))
            {
                let (seconds, seed) = (seconds - part.time.0, seed + track * 100 + nth);
                let moment = Moment {
                    rules: &rules,
                    sheets: &sheets,
                    shown: &shown,
                    showing,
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
                    moment.play(&lens, &mut staging, &mut painter);
                }
            }
        }
    }
    painter.mirror = None;
    if settings.reduced_motion {
        (staging.shake, staging.pull_back) = (Vec2::ZERO, false);
    }
}

impl Moment<'_> {
    fn length(&self) -> f32 {
        self.part.time.1 - self.part.time.0
    }

    fn progress(&self) -> f32 {
        self.seconds / self.length()
    }

    fn square(&self, anchor: Anchor) -> IVec2 {
        self.point(anchor).square
    }

    fn point(&self, anchor: Anchor) -> AnchorPoint {
        match anchor {
            Anchor::Source => self.showing.source,
            Anchor::Hero => self.showing.hero,
            Anchor::Target => self.target,
        }
    }

    /// Whether the part travels leftwards, if it travels sideways at all.
    fn heads_left(&self) -> Option<bool> {
        let gap = self.square(self.part.to?).x - self.square(self.part.at).x;
        (gap != 0).then_some(gap < 0)
    }

    fn place_at(&self, progress: f32) -> Vec2 {
        let AnimationPart { at, to, travel, arc, x, y, .. } = self.part;
        let (start, way) = (centre_of(self.square(*at)), travel.at(progress));
        let place = to.map_or(start, |to| start.lerp(centre_of(self.square(to)), way));
        place + self.lag + Vec2::new(x.at(progress), y.at(progress) + arc * 4.0 * way * (1.0 - way))
    }

    fn depth(&self) -> f32 {
        if self.part.behind {
            depth::standing(centre_of(self.square(self.part.at)).y) - 0.3
        } else {
            depth::EFFECTS
        }
    }

    fn faded(&self, color: Id<ColorDef>, opacity: f32) -> Srgba {
        let color = self.rules.color(color);
        color.with_alpha(color.alpha * opacity.clamp(0.0, 1.0))
    }

    fn play(&self, lens: &Lens, staging: &mut Staging, painter: &mut Painter) {
        let progress = self.progress();
        let (place, alpha) = (self.place_at(progress), self.part.alpha.at(progress));
        match &self.part.play {
            PartKind::Sprite(stamp) => self.stamp(stamp, place, alpha, painter),
            PartKind::Particles(particles) => self.particles(particles, painter),
            PartKind::Ring(ring) => self.ring(ring, place, alpha, painter),
            PartKind::Rays(rays) => self.rays(rays, place, alpha, painter),
            PartKind::Body(body) => {
                if let Some(figure) = self.posed_figure() {
                    self.pose(body, place, alpha, staging.poses.entry(figure).or_default());
                }
            }
            PartKind::Light { color, radius } => {
                staging.lamps.push(Lamp {
                    place,
                    light: self.rules.color(*color).to_vec3() * alpha,
                    radius: radius.at(progress),
                });
            }
            PartKind::Darken => staging.darkness = staging.darkness.max(alpha),
            PartKind::Tint(color) => {
                // Blending is linear, where a little light goes much further than a little dark.
                let opacity =
                    alpha.max(0.0).powf(1.0 + self.rules.color(*color).luminance().sqrt());
                painter.add(Dab::plain(
                    self.faded(*color, opacity),
                    lens.centre,
                    lens.canvas * 2.0,
                    depth::EFFECTS,
                ));
            }
            PartKind::Shake(pixels) => {
                let jolt =
                    |axis| noise([self.seed, (self.seconds * 30.0) as i32, axis]) * 2.0 - 1.0;
                staging.shake += Vec2::new(jolt(0), jolt(1)) * (pixels * alpha).clamp(-32.0, 32.0);
            }
            PartKind::Text { text, color } => {
                staging.captions.push(Caption {
                    text: text.clone(),
                    place,
                    color: self.faded(*color, alpha),
                });
            }
        }
    }

    /// Whose body a `Body` part moves: the actor at its anchor, or else the feature there.
    ///
    /// A jump or a teleport has parts at both ends. Each plays only while the actor is not at the other.
    fn posed_figure(&self) -> Option<Key> {
        let AnchorPoint { square, actor } = self.point(self.part.at);
        let Some(actor) = actor else { return Some(Key::Feature(square)) };
        let elsewhere = self.shown.square_of(actor).filter(|&now| now != square);
        let ends = [self.showing.hero, self.showing.source, self.target];
        let is_at_the_other_end =
            elsewhere.is_some_and(|now| ends.contains(&AnchorPoint::of(actor, now)));
        (!is_at_the_other_end).then_some(Key::Actor(actor))
    }

    fn pose(&self, body: &PosePart, place: Vec2, alpha: f32, pose: &mut Pose) {
        let progress = self.progress();
        pose.offset += place - self.lag - centre_of(self.square(self.part.at));
        pose.alpha *= alpha.clamp(0.0, 1.0);
        pose.height *= body.height.at(progress);
        pose.faces_left = self.heads_left().or(pose.faces_left);
        if let Some(color) = body.color {
            pose.wash = self.faded(color, body.wash.at(progress));
        }
        let standing = || {
            Some(self.shown.square(self.square(self.part.at))?.feature?.appearance(self.rules).0)
        };
        if body.sprite.is_some()
            && (body.instead_of.is_empty()
                || standing().is_some_and(|it| body.instead_of.contains(&it)))
        {
            (pose.sprite, pose.progress) = (body.sprite, body.once.then_some(progress));
        }
    }
}
