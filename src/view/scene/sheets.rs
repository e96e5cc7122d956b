//! Turns the rules' pictures into textures.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::{
    game::{Rulebook, grid_squares},
    rules::{
        Id,
        defs::{Picture, SpriteDef},
    },
    view::Frame,
};

pub(super) fn plugin(app: &mut App) {
    let build = build_sheets.run_if(resource_changed::<Rulebook>);
    app.init_resource::<Sheets>()
        .add_systems(Update, build.after(Frame::Play).before(Frame::Follow));
}

/// The ways in which a frame can be drawn: the rows of its sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::view) enum Layer {
    Whole,
    /// Only the pixels that light does not darken.
    Glow,
    Silhouette,
}

pub(in crate::view) struct Sheet {
    pub image: Handle<Image>,
    pub size: Vec2,
    pub offset: Vec2,
    pub glows: bool,
    frames: usize,
    fps: f32,
    picture: Arc<Picture>,
}

impl Sheet {
    pub fn rect(&self, frame: usize, layer: Layer) -> Rect {
        let corner = Vec2::new(frame as f32, layer as u8 as f32) * self.size;
        Rect::from_corners(corner, corner + self.size)
    }

    pub fn looping(&self, seconds: f32) -> usize {
        (seconds * self.fps) as usize % self.frames
    }

    pub fn once(&self, progress: f32) -> usize {
        ((progress * self.frames as f32) as usize).min(self.frames - 1)
    }
}

#[derive(Resource, Default, Deref)]
pub(in crate::view) struct Sheets(HashMap<Id<SpriteDef>, Sheet>);

/// Copies one frame into `image`, with its top left at `corner`.
pub(super) fn draw(image: &mut Image, corner: UVec2, picture: &Picture, frame: u32, layer: Layer) {
    let width = image.width();
    let Some(data) = image.data.as_mut() else { return };
    let pixels = data.as_chunks_mut::<4>().0;
    for at in grid_squares(picture.size().as_ivec2()).map(|at| at.as_uvec2()) {
        let color = picture.strip[(frame * picture.width + at.x, at.y)].0;
        pixels[((corner.y + at.y) * width + corner.x + at.x) as usize] = match layer {
            Layer::Glow if !picture.glow.contains(&color) => [0; 4],
            // A translucent ground shadow is no part of the outline.
            Layer::Silhouette => [255, 255, 255, if color[3] == 255 { 255 } else { 0 }],
            _ => color,
        };
    }
}

pub(super) fn blank_image(size: UVec2, format: TextureFormat) -> Image {
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    Image::new_fill(extent, TextureDimension::D2, &[0; 4], format, RenderAssetUsages::default())
}

fn build_sheets(
    rules: Res<Rulebook>,
    mut sheets: ResMut<Sheets>,
    mut images: ResMut<Assets<Image>>,
) {
    let sheet = |sprite: &SpriteDef| {
        let (picture, size, frames) =
            (sprite.picture.clone(), sprite.picture.size(), sprite.picture.frames());
        let unchanged = sheets.get(&sprite.id).filter(|old| old.picture == picture);
        let image = unchanged.map(|old| old.image.clone()).unwrap_or_else(|| {
            let mut image =
                blank_image(size * UVec2::new(frames, 3), TextureFormat::Rgba8UnormSrgb);
            for layer in [Layer::Whole, Layer::Glow, Layer::Silhouette] {
                for frame in 0..frames {
                    draw(
                        &mut image,
                        size * UVec2::new(frame, layer as u32),
                        &picture,
                        frame,
                        layer,
                    );
                }
            }
            images.add(image)
        });
        let (offset, glows) =
            (Vec2::new(sprite.offset.0.into(), sprite.offset.1.into()), !picture.glow.is_empty());
        let frames = frames as usize;
        (
            sprite.id,
            Sheet { image, size: size.as_vec2(), offset, glows, frames, fps: sprite.fps, picture },
        )
    };
    sheets.0 = rules.sprites.values_with_retired().map(sheet).collect();
}
