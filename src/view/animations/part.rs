//! One part of an animation at one moment: where it is, and what it does there.

use bevy::{color::Srgba, prelude::*};

use super::staging::Staging;
use crate::{
    game::{Direction, events::AnchorPoint},
    rules::{
        Id, Rules,
        defs::{Anchor, AnimationPart, ColorDef, Keyframes, PosePart},
    },
    view::world::{FigureKey, FrameChoice, Pose, Sheets, centre_of, depth},
};

/// One part of a running animation (such as a sprite, particles or a light), at this frame's time.
pub(super) struct PlayingPart<'a> {
    pub rules: &'a Rules,
    pub sheets: &'a Sheets,
    pub staging: &'a Staging<'a>,
    pub target: AnchorPoint,
    pub part: &'a AnimationPart,
    /// The time since the part began.
    pub seconds: f32,
    /// Seeds the noise, so that this part's particles differ from every other's.
    pub seed: i32,
}

/// How a part's own axes lie in the world: mirrored if `sign` is -1, and then turned.
#[derive(Clone, Copy)]
pub(super) struct Axes {
    pub sign: f32,
    pub radians: f32,
}

impl Axes {
    pub(super) fn to_world(self, local: Vec2) -> Vec2 {
        Vec2::from_angle(self.radians).rotate(local * Vec2::new(self.sign, 1.0))
    }
}

impl PlayingPart<'_> {
    pub(super) fn length(&self) -> f32 {
        self.part.time.1 - self.part.time.0
    }

    pub(super) fn progress(&self) -> f32 {
        self.seconds / self.length()
    }

    pub(super) fn point(&self, anchor: Anchor) -> AnchorPoint {
        self.staging.point(anchor, self.target)
    }

    fn place_of(&self, anchor: Anchor) -> Vec2 {
        self.staging.place_of(self.point(anchor))
    }

    /// Whether the part travels leftwards, if it travels sideways at all.
    pub(super) fn heads_left(&self) -> Option<bool> {
        let gap = self.point(self.part.to?).square.x - self.point(self.part.at).square.x;
        (gap != 0).then_some(gap < 0)
    }

    pub(super) fn axes(&self) -> Axes {
        let line = self.part.along.map(|(from, to)| {
            centre_of(self.point(to).square) - centre_of(self.point(from).square)
        });
        match line.filter(|line| *line != Vec2::ZERO) {
            // What points left is mirrored rather than turned over, so that it stays upright.
            Some(line) if line.x < 0.0 => Axes { sign: -1.0, radians: (-line).to_angle() },
            Some(line) => Axes { sign: 1.0, radians: line.to_angle() },
            None => Axes { sign: if self.staging.is_mirrored { -1.0 } else { 1.0 }, radians: 0.0 },
        }
    }

    /// Where the part is on its way from `at` to `to`, before its arc and its offsets.
    pub(super) fn anchor_at(&self, progress: f32) -> Vec2 {
        let start = self.place_of(self.part.at);
        self.part
            .to
            .map_or(start, |to| start.lerp(self.place_of(to), self.part.travel.at(progress)))
    }

    pub(super) fn place_at(&self, progress: f32) -> Vec2 {
        let AnimationPart { travel, arc, x, y, .. } = self.part;
        let way = travel.at(progress);
        let offset = self.axes().to_world(Vec2::new(x.at(progress), y.at(progress)));
        self.anchor_at(progress) + offset + Vec2::Y * arc * 4.0 * way * (1.0 - way)
    }

    pub(super) fn depth(&self) -> f32 {
        match self.part {
            AnimationPart { floor: true, .. } => depth::TRACES,
            AnimationPart { behind: true, at, .. } => depth::standing(self.place_of(*at).y) - 0.3,
            _ => depth::ANIMATIONS,
        }
    }

    pub(super) fn faded(&self, color: Id<ColorDef>, opacity: f32) -> Srgba {
        let color = self.rules.color(color);
        color.with_alpha(color.alpha * opacity.clamp(0.0, 1.0))
    }

    /// How a part with these fields picks its frame.
    pub(super) fn frame_choice(&self, frame: Option<&Keyframes>, once: bool) -> FrameChoice {
        match frame {
            Some(frame) => FrameChoice::Nth(frame.at(self.progress()) as usize),
            None if once => FrameChoice::Once(self.progress()),
            None => FrameChoice::Looping(self.seconds),
        }
    }

    /// The figure that a `Body` part poses: the actor at its anchor, or else the feature there.
    ///
    /// A jump or a teleport has parts at both ends. Each plays only while the actor is not at the other.
    pub(super) fn posed_figure(&self) -> Option<FigureKey> {
        let AnchorPoint { square, actor } = self.point(self.part.at);
        let Some(actor) = actor else { return Some(FigureKey::Feature(square)) };
        let Staging { shown, animation, .. } = self.staging;
        let elsewhere = shown.square_of(actor).filter(|&now| now != square);
        let ends = [animation.hero, animation.source, self.target];
        let is_at_the_other_end =
            elsewhere.is_some_and(|now| ends.contains(&AnchorPoint::of(actor, now)));
        (!is_at_the_other_end).then_some(FigureKey::Actor(actor))
    }

    /// Whether whoever is on the part's anchor must look left to face the other party, or the way that she aims.
    fn faces_left(&self) -> Option<bool> {
        let (own, animation) = (self.point(self.part.at), self.staging.animation);
        if own == animation.hero && self.staging.mark.is_some() {
            return Some(self.staging.is_mirrored);
        }
        let other = [animation.hero, animation.source, self.target]
            .into_iter()
            .find(|it| it.square != own.square);
        let way =
            other.map(|it| it.square - own.square).or(animation.aim.map(Direction::offset))?;
        (way.x != 0).then_some(way.x < 0)
    }

    pub(super) fn pose(&self, body: &PosePart, place: Vec2, alpha: f32, pose: &mut Pose) {
        let (progress, shown) = (self.progress(), self.staging.shown);
        let AnchorPoint { square, actor } = self.point(self.part.at);
        pose.offset += place - self.place_of(self.part.at);
        pose.alpha *= alpha.clamp(0.0, 1.0);
        pose.scale *= Vec2::new(body.width.at(progress), body.height.at(progress));
        pose.radians += body.spin.at(progress).to_radians() * self.axes().sign;
        pose.sunk += body.sink.at(progress).max(0.0);
        if let Some(color) = body.color {
            pose.wash = self.faded(color, body.wash.at(progress));
        }

        // An actor who has walked on is no longer acting this part.
        let state =
            body.state.filter(|_| actor.is_none_or(|it| shown.square_of(it) == Some(square)));
        let standing = || Some(shown.square(square)?.feature?.appearance(self.rules).0);
        let suits = body.instead_of.is_empty()
            || standing().is_some_and(|it| body.instead_of.contains(&it));
        let sprite = body.sprite.filter(|_| suits);
        if sprite.is_some() || state.is_some() {
            let is_timed = body.once || body.frame.is_some();
            (pose.sprite, pose.state) = (sprite.or(pose.sprite), state);
            pose.frame = is_timed.then(|| self.frame_choice(body.frame.as_ref(), body.once));
        }
        let is_on_her_mark = self.staging.mark.is_some() && self.part.at == Anchor::Hero;
        let by_travel = self.heads_left().filter(|_| !is_on_her_mark);
        pose.faces_left = by_travel.or(state.and_then(|_| self.faces_left())).or(pose.faces_left);
    }
}
