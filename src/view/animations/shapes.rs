//! The parts of an animation that draw something of their own: sprites, particles, rings and rays.

use std::f32::consts::TAU;

use bevy::{color::Srgba, prelude::*};

use super::{part::PlayingPart, staging::Staging};
use crate::{
    rules::defs::{Anchor, ParticlesPart, RaysPart, RingPart, SpritePart},
    view::world::{DrawList, DrawSprite, FEET, FrameChoice, SheetLayer, noise},
};

/// The height of a particle's orbit as a share of its width, for perspective.
const ORBIT_SQUASH: f32 = 0.45;
/// The range of heights, in pixels, over which particles come to rest.
const LANDING_DEPTH: f32 = 6.0;

/// How long something thrown upwards at `speed` takes to come down by `height`. Never, if it does not fall.
fn time_to_fall(height: f32, speed: f32, gravity: f32) -> f32 {
    if gravity <= 0.0 {
        return f32::INFINITY;
    }
    ((speed + (speed * speed + 2.0 * gravity * height).max(0.0).sqrt()) / gravity).max(0.0)
}

impl PlayingPart<'_> {
    pub(super) fn stamp(
        &self,
        stamp: &SpritePart,
        place: Vec2,
        alpha: f32,
        draw_list: &mut DrawList,
    ) {
        let Staging { def, animation, .. } = self.staging;
        let copied = stamp.of.map(|anchor| self.staging.figure_on(self.point(anchor)));
        let sprite =
            copied.map_or(stamp.sprite.or(animation.subject), |figure| Some(figure?.sprite));
        let Some(sheet) = sprite.and_then(|id| self.sheets.get(&id)) else { return };
        let (sheet, frame) = sheet.frame_in(
            stamp.state,
            self.frame_choice(stamp.frame.as_ref(), stamp.once),
            self.seconds,
        );

        // An animation that is not drawn for one side takes its facing from the figure copied, or the way travelled.
        let (progress, axes) = (self.progress(), self.axes());
        let is_sided = def.from.is_some() || def.mark.is_some() || self.part.along.is_some();
        let goes_its_own_way =
            stamp.sprite.is_none() && (!is_sided || self.part.to == Some(Anchor::Target));
        let faces_left = self
            .heads_left()
            .or(copied.flatten().map(|it| it.faces_left))
            .filter(|_| goes_its_own_way);
        let sign = faces_left.map_or(axes.sign, |is_left| if is_left { -1.0 } else { 1.0 });
        let scale = Vec2::new(sign * stamp.width.at(progress), stamp.height.at(progress));
        let radians = axes.radians + axes.sign * stamp.spin.at(progress).to_radians();

        let whole = sheet.size.y;
        let showing = (whole * stamp.emerge.at(progress).clamp(0.0, 1.0)).round();
        let lift = if stamp.stands {
            sheet.offset * scale + Vec2::Y * (FEET + whole * scale.y.abs() / 2.0)
        } else {
            Vec2::ZERO
        };
        let centre = place + lift - Vec2::Y * (whole - showing) * scale.y / 2.0;
        let dry = showing - (showing * stamp.fill.at(progress).clamp(0.0, 1.0)).round();
        let mut layer = |layer, color: Srgba, from_row: f32| {
            let sprite =
                DrawSprite::of(sheet, frame, layer, centre, self.depth()).rows(from_row..showing);
            let drop = Vec2::from_angle(radians).rotate(Vec2::NEG_Y * from_row * scale.y / 2.0);
            draw_list.add(
                DrawSprite { centre: centre + drop, size: sprite.size * scale, radians, ..sprite }
                    .tinted(color),
            );
        };
        if stamp.tint.is_none() || dry > 0.0 {
            layer(SheetLayer::Whole, Srgba::WHITE.with_alpha(alpha.min(1.0)), 0.0);
        }
        if let Some(tint) = stamp.tint {
            layer(SheetLayer::Whole, self.faded(tint, alpha), dry);
        }
        if let Some(color) = stamp.color {
            layer(SheetLayer::Silhouette, self.faded(color, alpha * stamp.wash.at(progress)), dry);
        }
    }

    pub(super) fn particles(&self, particles: &ParticlesPart, draw_list: &mut DrawList) {
        let ParticlesPart { area, angle, speed, gravity, turns, .. } = *particles;
        let count =
            particles.count + (particles.per_harm as f32 * self.staging.animation.harm) as u32;
        let (life, axes) = (particles.life.min(self.length()), self.axes());
        let sheet = particles.sprite.and_then(|id| self.sheets.get(&id));
        for nth in 0..count {
            let share = nth as f32 / count as f32;
            let born = share * (self.length() - life);
            let age = self.seconds - born;
            if !(0.0..life).contains(&age) {
                continue;
            }
            let (lived, random) = (age / life, |salt| noise([self.seed, nth as i32, salt]));
            let journey = if particles.stream { lived } else { born / self.length() };
            let scatter = Vec2::from_angle(random(0) * TAU)
                * random(1).sqrt()
                * Vec2::from(area)
                * particles.spread.at(lived);
            let orbit = Vec2::from_angle((share + turns * lived) * TAU)
                * Vec2::new(1.0, ORBIT_SQUASH)
                * particles.orbit.at(lived);
            let start = self.place_at(journey) + axes.to_world(scatter + orbit);
            let heading = Vec2::from_angle(angle.0.lerp(angle.1, random(2)).to_radians());
            let velocity = axes.to_world(heading) * speed.0.lerp(speed.1, random(3));
            // The floor has depth, so particles land at slightly different heights.
            let ground = particles
                .ground
                .map(|it| self.anchor_at(journey).y + it + (random(4) - 0.5) * LANDING_DEPTH);
            let flown = ground
                .map_or(age, |ground| age.min(time_to_fall(start.y - ground, velocity.y, gravity)));
            let place = start + velocity * flown - Vec2::Y * gravity * flown * flown / 2.0;

            let (alpha, size) = (self.part.alpha.at(lived), particles.size.at(lived));
            let color = particles.colors.get((lived * particles.colors.len() as f32) as usize);
            let color = color
                .map_or(Srgba::WHITE.with_alpha(alpha.min(1.0)), |&color| self.faded(color, alpha));
            draw_list.add_speck(match sheet {
                Some(sheet) => {
                    let sprite = DrawSprite::of(
                        sheet,
                        sheet.frame(FrameChoice::Once(lived)),
                        SheetLayer::Whole,
                        place,
                        self.depth(),
                    );
                    let size = sheet.size * size * Vec2::new(axes.sign, 1.0);
                    DrawSprite { size, radians: axes.radians, ..sprite }.tinted(color)
                }
                None => DrawSprite::plain(color, place, Vec2::splat(size), self.depth()),
            });
        }
    }

    pub(super) fn ring(&self, ring: &RingPart, place: Vec2, alpha: f32, draw_list: &mut DrawList) {
        let progress = self.progress();
        let radii = ring.radius.at(progress).abs() * Vec2::new(1.0, ring.squash.at(progress));
        let thickness = ring.thickness.at(progress).max(1.0);
        let steps = (radii.max_element() * TAU / thickness).ceil().min(1500.0) as u32;
        // Points in a straight run share a sprite, since a wide ring has a thousand of them.
        let mut runs: Vec<Rect> = Vec::new();
        for step in 0..steps {
            let point = (Vec2::from_angle(step as f32 / steps as f32 * TAU) * radii).round();
            match runs.last_mut().map(|run| (run.union_point(point), run)) {
                Some((longer, run)) if longer.size().min_element() == 0.0 => *run = longer,
                _ => runs.push(Rect::from_corners(point, point)),
            }
        }
        let color = self.faded(ring.color, alpha);
        for run in runs {
            draw_list.add_speck(DrawSprite::plain(
                color,
                place + run.center(),
                run.size() + thickness,
                self.depth(),
            ));
        }
    }

    pub(super) fn rays(&self, rays: &RaysPart, place: Vec2, alpha: f32, draw_list: &mut DrawList) {
        let progress = self.progress();
        let (inner, outer) = (rays.inner.at(progress), rays.outer.at(progress));
        let size = Vec2::new(outer - inner, rays.thickness.at(progress).max(1.0));
        for nth in 0..rays.count {
            let radians =
                rays.spin.at(progress).to_radians() + nth as f32 / rays.count as f32 * TAU;
            let centre = place + Vec2::from_angle(radians) * (inner + outer) / 2.0;
            draw_list.add_speck(DrawSprite {
                radians,
                ..DrawSprite::plain(self.faded(rays.color, alpha), centre, size, self.depth())
            });
        }
    }
}
