//! Sprites are listed afresh each frame, then dealt out to a pool of entities.

use bevy::prelude::*;

use super::{Layer, sheets::Sheet};
use crate::view::Frame;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Painter>().add_systems(Update, paint.in_set(Frame::Paint));
}

/// One textured or plain rectangle.
#[derive(Clone)]
pub(in crate::view) struct Dab {
    pub sprite: Sprite,
    pub centre: Vec2,
    pub size: Vec2,
    pub radians: f32,
    pub depth: f32,
}

impl Dab {
    pub fn plain(color: impl Into<Color>, centre: Vec2, size: Vec2, depth: f32) -> Self {
        Self { sprite: Sprite::from_color(color, size), centre, size, radians: 0.0, depth }
    }

    pub fn of(sheet: &Sheet, frame: usize, layer: Layer, centre: Vec2, depth: f32) -> Self {
        let sprite = Sprite {
            image: sheet.image.clone(),
            rect: Some(sheet.rect(frame, layer)),
            ..default()
        };
        Self { sprite, centre, size: sheet.size, radians: 0.0, depth }
    }

    pub fn tinted(mut self, color: impl Into<Color>) -> Self {
        self.sprite.color = color.into();
        self
    }
}

#[derive(Resource, Default)]
pub(in crate::view) struct Painter {
    dabs: Vec<Dab>,
    /// While it is set, what is added is flipped about this x.
    pub mirror: Option<f32>,
}

impl Painter {
    /// Far more than any scene needs; beyond it, the frame rate matters more than the rest.
    const MAX_DABS: usize = 20_000;

    /// Of two at the same depth, the later is on top.
    pub fn add(&mut self, mut dab: Dab) {
        if let Some(axis) = self.mirror {
            (dab.centre.x, dab.size.x, dab.radians) =
                (2.0 * axis - dab.centre.x, -dab.size.x, -dab.radians);
        }
        if dab.sprite.color.alpha() > 0.0 && self.dabs.len() < Self::MAX_DABS {
            self.dabs.push(dab);
        }
    }
}

#[derive(Component)]
struct Pooled;

fn paint(
    mut painter: ResMut<Painter>,
    mut pool: Query<(&mut Sprite, &mut Transform, &mut Visibility), With<Pooled>>,
    mut commands: Commands,
) {
    let mut pool = pool.iter_mut();
    painter.dabs.sort_by(|a, b| a.depth.total_cmp(&b.depth));
    for (nth, dab) in painter.dabs.drain(..).enumerate() {
        // Whole pixels at the corners keep every sprite on the canvas's own grid.
        let size = dab.size.abs().round();
        let centre = (dab.centre - size / 2.0).round() + size / 2.0;
        let sprite = Sprite {
            custom_size: Some(size),
            flip_x: dab.size.x < 0.0,
            flip_y: dab.size.y < 0.0,
            ..dab.sprite
        };
        let place = Transform::from_translation(centre.extend(dab.depth + nth as f32 * 1e-3))
            .with_rotation(Quat::from_rotation_z(dab.radians));
        if let Some((mut old_sprite, mut old_place, mut visibility)) = pool.next() {
            (*old_sprite, *old_place) = (sprite, place);
            visibility.set_if_neq(Visibility::Inherited);
        } else {
            commands.spawn((Pooled, sprite, place));
        }
    }
    for (.., mut visibility) in pool {
        visibility.set_if_neq(Visibility::Hidden);
    }
}
