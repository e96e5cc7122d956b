//! One part of an animation at one moment: where it is, and what it does there.

use bevy::{color::Srgba, prelude::*};

use crate::{
    game::{Animation, events::AnchorPoint},
    rules::{
        Id, Rules,
        defs::{Anchor, AnimationPart, ColorDef, PosePart},
    },
    view::{
        playback::Shown,
        world::{FigureKey, Pose, Sheets, centre_of, depth},
    },
};

/// One part of a running animation (such as a sprite, particles or a light), at this frame's time.
pub(super) struct PlayingPart<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) sheets: &'a Sheets,
    pub(crate) shown: &'a Shown,
    pub(crate) animation: &'a Animation,
    pub(crate) target: AnchorPoint,
    pub(crate) part: &'a AnimationPart,
    /// The time since the part began.
    pub(crate) seconds: f32,
    /// Seeds the noise, so that this part's particles differ from every other's.
    pub(crate) seed: i32,
    pub(crate) lag: Vec2,
}

impl PlayingPart<'_> {
    pub(crate) fn length(&self) -> f32 {
        self.part.time.1 - self.part.time.0
    }

    pub(crate) fn progress(&self) -> f32 {
        self.seconds / self.length()
    }

    fn square(&self, anchor: Anchor) -> IVec2 {
        self.point(anchor).square
    }

    fn point(&self, anchor: Anchor) -> AnchorPoint {
        match anchor {
            Anchor::Source => self.animation.source,
            Anchor::Hero => self.animation.hero,
            Anchor::Target => self.target,
        }
    }

    /// Whether the part travels leftwards, if it travels sideways at all.
    pub(crate) fn heads_left(&self) -> Option<bool> {
        let gap = self.square(self.part.to?).x - self.square(self.part.at).x;
        (gap != 0).then_some(gap < 0)
    }

    pub(crate) fn place_at(&self, progress: f32) -> Vec2 {
        let AnimationPart { at, to, travel, arc, x, y, .. } = self.part;
        let (start, way) = (centre_of(self.square(*at)), travel.at(progress));
        let place = to.map_or(start, |to| start.lerp(centre_of(self.square(to)), way));
        place + self.lag + Vec2::new(x.at(progress), y.at(progress) + arc * 4.0 * way * (1.0 - way))
    }

    pub(crate) fn depth(&self) -> f32 {
        if self.part.behind {
            depth::standing(centre_of(self.square(self.part.at)).y) - 0.3
        } else {
            depth::ANIMATIONS
        }
    }

    pub(crate) fn faded(&self, color: Id<ColorDef>, opacity: f32) -> Srgba {
        let color = self.rules.color(color);
        color.with_alpha(color.alpha * opacity.clamp(0.0, 1.0))
    }

    /// The figure that a `Body` part poses: the actor at its anchor, or else the feature there.
    ///
    /// A jump or a teleport has parts at both ends. Each plays only while the actor is not at the other.
    pub(crate) fn posed_figure(&self) -> Option<FigureKey> {
        let AnchorPoint { square, actor } = self.point(self.part.at);
        let Some(actor) = actor else { return Some(FigureKey::Feature(square)) };
        let elsewhere = self.shown.square_of(actor).filter(|&now| now != square);
        let ends = [self.animation.hero, self.animation.source, self.target];
        let is_at_the_other_end =
            elsewhere.is_some_and(|now| ends.contains(&AnchorPoint::of(actor, now)));
        (!is_at_the_other_end).then_some(FigureKey::Actor(actor))
    }

    pub(crate) fn pose(&self, body: &PosePart, place: Vec2, alpha: f32, pose: &mut Pose) {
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
