//! Immediate-mode drawing: sprites are listed afresh each frame, then copied to a pool of entities.

use std::{ops::Range, sync::Arc};

use bevy::{color::Srgba, prelude::*};

use super::sheets::{Sheet, SheetLayer};
use crate::{rules::defs::Picture, view::system_order::ViewSystems};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DrawList>().add_systems(Update, paint.in_set(ViewSystems::Paint));
}

/// One textured or plain rectangle to draw this frame.
#[derive(Clone)]
pub(crate) struct DrawSprite {
    pub sprite: Sprite,
    pub centre: Vec2,
    pub size: Vec2,
    pub radians: f32,
    pub depth: f32,
    /// The picture, frame and layer that `sprite` shows, for `color_at`. Only the graphics card has the texture.
    pub pixels: Option<(Arc<Picture>, u32, SheetLayer)>,
    /// How many rows are cut off the top of that frame.
    pub first_row: f32,
}

impl DrawSprite {
    pub(crate) fn plain(color: impl Into<Color>, centre: Vec2, size: Vec2, depth: f32) -> Self {
        Self {
            sprite: Sprite::from_color(color, size),
            centre,
            size,
            radians: 0.0,
            depth,
            pixels: None,
            first_row: 0.0,
        }
    }

    pub(crate) fn of(
        sheet: &Sheet,
        frame: usize,
        layer: SheetLayer,
        centre: Vec2,
        depth: f32,
    ) -> Self {
        let sprite =
            Sprite { image: sheet.image(), rect: Some(sheet.rect(frame, layer)), ..default() };
        let pixels = Some((sheet.picture.clone(), frame as u32, layer));
        Self { sprite, centre, size: sheet.size, radians: 0.0, depth, pixels, first_row: 0.0 }
    }

    /// The sprite's linear colour and opacity at a point of the world.
    pub(super) fn color_at(&self, point: Vec2) -> Vec4 {
        let upright = Vec2::from_angle(-self.radians).rotate(point - self.centre);
        let across = upright / self.size * Vec2::new(1.0, -1.0) + 0.5;
        if !(across.cmpge(Vec2::ZERO) & across.cmplt(Vec2::ONE)).all() {
            return Vec4::ZERO;
        }
        let texel = self.pixels.as_ref().map_or(Vec4::ONE, |(picture, frame, layer)| {
            let shown = self.sprite.rect.unwrap_or_default().size();
            let at = (across * shown + Vec2::Y * self.first_row).as_uvec2();
            let color = picture.strip.get_pixel_checked(frame * picture.width + at.x, at.y);
            LinearRgba::from(Srgba::from_u8_array(
                layer.pixel(picture, color.map_or([0; 4], |it| it.0)),
            ))
            .to_vec4()
        });
        (texel * self.sprite.color.to_linear().to_vec4()).clamp(Vec4::ZERO, Vec4::ONE)
    }

    /// Keeps only these rows of the frame, counted from the top. The centre stays where it is.
    pub(crate) fn rows(mut self, rows: Range<f32>) -> Self {
        if let Some(rect) = &mut self.sprite.rect {
            (rect.min.y, rect.max.y) = (rect.min.y + rows.start, rect.min.y + rows.end);
        }
        Self { size: self.size.with_y(rows.end - rows.start), first_row: rows.start, ..self }
    }

    pub(crate) fn tinted(mut self, color: impl Into<Color>) -> Self {
        self.sprite.color = color.into();
        self
    }
}

/// The sprites to draw this frame. `paint` empties it.
#[derive(Resource, Default)]
pub(crate) struct DrawList {
    sprites: Vec<DrawSprite>,
    /// How many of them are specks.
    specks: usize,
}

impl DrawList {
    /// Far more than any scene needs; beyond it, the frame rate matters more than the rest.
    const MAX_SPRITES: usize = 20_000;
    /// Specks give way long before that, and leave room for the room and whoever is in it.
    const MAX_SPECKS: usize = 10_000;

    /// This frame's sprites, from the back to the front.
    pub(super) fn in_order(&mut self) -> &[DrawSprite] {
        self.sprites.sort_by(|a, b| a.depth.total_cmp(&b.depth));
        &self.sprites
    }

    /// Adds one of the many pieces of an effect, such as a particle or a ray.
    pub(crate) fn add_speck(&mut self, sprite: DrawSprite) {
        let before = self.sprites.len();
        if self.specks < Self::MAX_SPECKS {
            self.add(sprite);
        }
        self.specks += self.sprites.len() - before;
    }

    /// Of two sprites at the same depth, the later is on top.
    pub(crate) fn add(&mut self, sprite: DrawSprite) {
        if sprite.sprite.color.alpha() > 0.0
            && sprite.size.y != 0.0
            && self.sprites.len() < Self::MAX_SPRITES
        {
            self.sprites.push(sprite);
        }
    }
}

/// Marks a sprite entity that is reused each frame to show one entry of the `DrawList`.
#[derive(Component)]
pub(super) struct Pooled;

pub(super) fn paint(
    mut draw_list: ResMut<DrawList>,
    mut pool: Query<(&mut Sprite, &mut Transform, &mut Visibility), With<Pooled>>,
    mut commands: Commands,
) {
    let mut pool = pool.iter_mut();
    draw_list.in_order();
    draw_list.specks = 0;
    for (nth, drawn) in draw_list.sprites.drain(..).enumerate() {
        // Whole pixels at the corners keep every sprite on the canvas's own grid.
        let size = drawn.size.abs().round();
        let centre = (drawn.centre - size / 2.0).round() + size / 2.0;
        let sprite = Sprite {
            custom_size: Some(size),
            flip_x: drawn.size.x < 0.0,
            flip_y: drawn.size.y < 0.0,
            ..drawn.sprite
        };
        let place = Transform::from_translation(centre.extend(drawn.depth + nth as f32 * 1e-3))
            .with_rotation(Quat::from_rotation_z(drawn.radians));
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
