//! The parts of an animation that draw something of their own: sprites, particles, rings and rays.

use std::f32::consts::TAU;

use bevy::{color::Srgba, prelude::*};

use super::part::PlayingPart;
use crate::{
    rules::defs::{ParticlesPart, RaysPart, RingPart, SpritePart},
    view::world::{DrawList, DrawSprite, SheetLayer, noise},
};

/// The height of a particle's orbit as a share of its width, for perspective.
const ORBIT_SQUASH: f32 = 0.45;

impl PlayingPart<'_> {
    pub(super) fn stamp(
        &self,
        stamp: &SpritePart,
        place: Vec2,
        alpha: f32,
        draw_list: &mut DrawList,
    ) {
        let Some(sheet) =
            stamp.sprite.or(self.animation.subject).and_then(|id| self.sheets.get(&id))
        else {
            return;
        };
        let progress = self.progress();
        let frame = if stamp.once { sheet.once(progress) } else { sheet.looping(self.seconds) };
        let hidden = (sheet.size.y * (1.0 - stamp.emerge.at(progress).clamp(0.0, 1.0))).round();
        let mirror =
            if stamp.sprite.is_none() && self.heads_left() == Some(true) { -1.0 } else { 1.0 };
        let scale = Vec2::new(mirror * stamp.width.at(progress), stamp.height.at(progress));
        let mut layer = |layer, color| {
            let mut sprite = DrawSprite::of(
                sheet,
                frame,
                layer,
                place - Vec2::Y * hidden * scale.y / 2.0,
                self.depth(),
            );
            sprite.sprite.rect.iter_mut().for_each(|rect| rect.max.y -= hidden);
            sprite.size = (sheet.size - Vec2::Y * hidden) * scale;
            sprite.radians = stamp.spin.at(progress).to_radians();
            draw_list.add(sprite.tinted(color));
        };
        layer(SheetLayer::Whole, Srgba::WHITE.with_alpha(alpha.min(1.0)));
        if let Some(color) = stamp.color {
            layer(SheetLayer::Silhouette, self.faded(color, alpha * stamp.wash.at(progress)));
        }
    }

    pub(super) fn particles(&self, particles: &ParticlesPart, draw_list: &mut DrawList) {
        let ParticlesPart { count, area, angle, speed, gravity, turns, .. } = *particles;
        let life = particles.life.min(self.length());
        for nth in 0..count {
            let share = nth as f32 / count as f32;
            let born = share * (self.length() - life);
            let age = self.seconds - born;
            if !(0.0..life).contains(&age) {
                continue;
            }
            let (lived, random) = (age / life, |salt| noise([self.seed, nth as i32, salt]));
            let scatter = Vec2::from_angle(random(0) * TAU) * random(1).sqrt() * Vec2::from(area);
            let velocity = Vec2::from_angle(angle.0.lerp(angle.1, random(2)).to_radians())
                * speed.0.lerp(speed.1, random(3));
            let orbit =
                Vec2::from_angle((share + turns * lived) * TAU) * Vec2::new(1.0, ORBIT_SQUASH);
            let place = self.place_at(born / self.length()) + scatter + velocity * age
                - Vec2::Y * gravity * age * age / 2.0
                + orbit * particles.orbit.at(lived);

            let (alpha, size) = (self.part.alpha.at(lived), particles.size.at(lived));
            let color = particles.colors.get((lived * particles.colors.len() as f32) as usize);
            let color = color
                .map_or(Srgba::WHITE.with_alpha(alpha.min(1.0)), |&color| self.faded(color, alpha));
            draw_list.add(match particles.sprite.and_then(|id| self.sheets.get(&id)) {
                Some(sheet) => {
                    let sprite = DrawSprite::of(
                        sheet,
                        sheet.once(lived),
                        SheetLayer::Whole,
                        place,
                        self.depth(),
                    );
                    DrawSprite { size: sheet.size * size, ..sprite }.tinted(color)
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
            draw_list.add(DrawSprite::plain(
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
            draw_list.add(DrawSprite {
                radians,
                ..DrawSprite::plain(self.faded(rays.color, alpha), centre, size, self.depth())
            });
        }
    }
}
