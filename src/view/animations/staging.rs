//! Where an animation's actors stand, and which way round it is played.

use bevy::prelude::*;

use crate::{
    game::{
        Animation,
        events::AnchorPoint,
        grid::distance,
        perception::{KnownMonster, Sighting},
    },
    rules::{
        Rules,
        defs::{Anchor, AnimationDef, AnimationPart, Footing, Gait, SourceSide},
    },
    view::{
        playback::Shown,
        world::{CloseUp, Figure, FigureKey, SQUARE, centre_of, elbow_room},
    },
};

/// One playing of an animation, laid out in the room.
pub(crate) struct Staging<'a> {
    pub rules: &'a Rules,
    pub shown: &'a Shown,
    pub figures: &'a [&'a Figure],
    pub def: &'a AnimationDef,
    pub animation: &'a Animation,
    /// Where the hero stands meanwhile, if she steps up to a feature.
    pub mark: Option<Vec2>,
    pub is_mirrored: bool,
    /// Whether it keeps to the hero's figure as that moves, as an aura does.
    pub follows_the_hero: bool,
}

/// A part of an animation that is under way.
pub(crate) struct TimedPart<'a> {
    pub part: &'a AnimationPart,
    pub target: AnchorPoint,
    /// The time since the part began.
    pub seconds: f32,
    /// Tells it from the animation's other parts, and from the same part on other targets.
    pub index: i32,
}

impl<'a> Staging<'a> {
    pub(crate) fn new(
        rules: &'a Rules,
        shown: &'a Shown,
        figures: &'a [&'a Figure],
        animation: &'a Animation,
    ) -> Option<Self> {
        let def = rules.animations.get(animation.id)?;
        let (hero, source) = (animation.hero.square, animation.source.square);
        let mut staging = Self {
            rules,
            shown,
            figures,
            def,
            animation,
            mark: None,
            is_mirrored: false,
            follows_the_hero: false,
        };
        let is_beside_a_feature = animation.source.actor.is_none() && distance(hero, source) == 1;
        if let Some((x, y)) = def.mark.filter(|_| is_beside_a_feature) {
            let side = staging.side_to_stand_on();
            let offset = Vec2::new(x.abs() * side, y).clamp_length_max(3.0 * SQUARE);
            staging.mark = Some(centre_of(source) + offset);
            staging.is_mirrored = (side > 0.0) == (x <= 0.0);
        } else if let Some(drawn) = def.from.or(def.mark.map(|_| SourceSide::Right)) {
            let faces_left = || staging.figure_on(animation.hero).is_some_and(|it| it.faces_left);
            let aim = animation.aim.map_or(0, |direction| direction.offset().x);
            let side = [source.x - hero.x, aim].into_iter().find(|&side| side != 0);
            let is_on_the_left = side.map_or_else(faces_left, |side| side < 0);
            staging.is_mirrored = is_on_the_left != (drawn == SourceSide::Left);
        }
        Some(staging)
    }

    /// The parts that are under way `seconds` into the animation.
    pub(crate) fn parts_at(&self, seconds: f32) -> impl Iterator<Item = TimedPart<'a>> {
        self.parts_during(seconds, 0.0)
    }

    /// The same, with those that ended in the last `lately` seconds.
    pub(crate) fn parts_during(
        &self,
        seconds: f32,
        lately: f32,
    ) -> impl Iterator<Item = TimedPart<'a>> {
        let Self { def, animation, .. } = *self;
        let own =
            (&def.parts, animation.targets.first().copied().unwrap_or(animation.source), seconds);
        let for_each = def.each.iter().flat_map(move |each| {
            animation.targets.iter().enumerate().map(move |(nth, &target)| {
                (&each.parts, target, seconds - each.start_of(nth, animation.targets.len()))
            })
        });
        let tracks = (0..).zip([own].into_iter().chain(for_each));
        tracks.flat_map(move |(track, (parts, target, seconds))| {
            let is_due = move |(_, part): &(i32, &AnimationPart)| {
                (part.time.0..part.time.1 + lately).contains(&seconds)
                    && part.during.is_none_or(|gait| self.is_going(gait))
            };
            (0..).zip(parts).filter(is_due).map(move |(nth, part)| TimedPart {
                part,
                target,
                seconds: seconds - part.time.0,
                index: track * 100 + nth,
            })
        })
    }

    pub(crate) fn point(&self, anchor: Anchor, target: AnchorPoint) -> AnchorPoint {
        match anchor {
            Anchor::Source => self.animation.source,
            Anchor::Hero => self.animation.hero,
            Anchor::Target => target,
        }
    }

    /// -1 for the left of the feature and 1 for its right: the hero's own side, unless only the other is free.
    fn side_to_stand_on(&self) -> f32 {
        let (hero, source) = (self.animation.hero.square, self.animation.source.square);
        let is_free = |side: i32| {
            let square = source + IVec2::X * side;
            let known = self.shown.square(square);
            let is_firm = self
                .shown
                .terrain_at(square)
                .is_some_and(|id| self.rules.terrains[id].footing != Footing::Solid);
            let is_blocked = known
                .and_then(|it| it.feature)
                .is_some_and(|it| self.rules.features[it.kind].blocks);
            is_firm && !is_blocked
        };
        let own = if hero.x > source.x { 1 } else { -1 };
        (if !is_free(own) && is_free(-own) { -own } else { own }) as f32
    }

    pub(super) fn figure_on(&self, point: AnchorPoint) -> Option<&'a Figure> {
        let key = point.actor.map_or(FigureKey::Feature(point.square), FigureKey::Actor);
        self.figures.iter().copied().find(|figure| figure.key == key)
    }

    pub(super) fn place_of(&self, point: AnchorPoint) -> Vec2 {
        let resting = || {
            centre_of(point.square)
                + point
                    .actor
                    .map_or(Vec2::ZERO, |_| elbow_room(self.rules, self.shown, point.square))
        };
        match self.mark {
            _ if self.follows_the_hero => self.figure_on(point).map_or_else(resting, Figure::place),
            Some(mark) if point == self.animation.hero => mark,
            _ => resting(),
        }
    }

    /// With nobody to cast, the parts that were theirs are left out.
    pub(crate) fn has_cast(&self, part: &AnimationPart) -> bool {
        let lacks_its_cast = self.def.casts.is_some() && self.animation.targets.is_empty();
        !lacks_its_cast || ![Some(part.at), part.to].contains(&Some(Anchor::Target))
    }

    /// Whether the hero is moving as `gait` says.
    fn is_going(&self, gait: Gait) -> bool {
        /// How near a sleeper must be for the hero to tread softly.
        const EARSHOT: i32 = 4;
        let is_walking = self.figure_on(self.animation.hero).is_some_and(Figure::is_walking);
        let sleeps_near = |it: &KnownMonster| {
            matches!(it.sighting, Sighting::Seen(_, _, mind) if mind.asleep)
                && distance(it.square, self.shown.hero.square) <= EARSHOT
        };
        match gait {
            Gait::Standing => !is_walking,
            Gait::Walking => is_walking,
            Gait::Sneaking => is_walking && self.shown.monsters.iter().any(sleeps_near),
        }
    }

    /// What the Gallery's camera should frame, if this is a set piece or leads up to one.
    pub(super) fn close_up(&self) -> Option<CloseUp> {
        /// Things stand on their squares, so the middle of the action is above them.
        const RISE: f32 = 14.0;
        const USUAL_SPAN: u16 = 120;

        let Animation { hero, source, targets, .. } = self.animation;
        let targets = targets.iter().filter(|_| self.def.casts.is_none());
        let other =
            [source].into_iter().chain(targets).find(|it| it.square != hero.square).unwrap_or(hero);
        let (hero, other) = (self.place_of(*hero), self.place_of(*other));
        // Both parties stay in view, however far apart they are.
        let span = f32::from(self.def.span.unwrap_or(USUAL_SPAN))
            .max((hero - other).abs().max_element() + 3.0 * SQUARE);
        (self.def.peak.is_some() || self.mark.is_some())
            .then_some(CloseUp { centre: hero.midpoint(other) + Vec2::Y * RISE, span })
    }
}
