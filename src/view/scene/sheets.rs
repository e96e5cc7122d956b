//! Turns the rules' text grids into textures.

use bevy::{
    asset::RenderAssetUsages,
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::{
    game::Rulebook,
    rules::{Id, Rules, defs::SpriteDef},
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

pub(super) struct Palette(HashMap<char, [u8; 4]>);

impl Palette {
    pub fn of(rules: &Rules) -> Self {
        Self(
            rules
                .colors
                .values_with_retired()
                .map(|def| (def.key, def.color.to_u8_array()))
                .collect(),
        )
    }

    /// Copies one frame into `image`, with its top left at `corner`.
    pub fn draw(
        &self,
        image: &mut Image,
        corner: UVec2,
        sprite: &SpriteDef,
        frame: usize,
        layer: Layer,
    ) {
        let width = image.width() as usize;
        let Some(data) = image.data.as_mut() else { return };
        let pixels = data.as_chunks_mut::<4>().0;
        for (y, row) in sprite.frames[frame].iter().enumerate() {
            for (x, key) in row.chars().map(|key| sprite.swapped(key)).enumerate() {
                let color = self.0.get(&key).copied().unwrap_or_default();
                pixels[(corner.y as usize + y) * width + corner.x as usize + x] = match layer {
                    Layer::Glow if !sprite.glow.contains(key) => [0; 4],
                    // A translucent ground shadow is no part of the outline.
                    Layer::Silhouette => [255, 255, 255, if color[3] == 255 { 255 } else { 0 }],
                    _ => color,
                };
            }
        }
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
    let palette = Palette::of(&rules);
    let sheet = |sprite: &SpriteDef| {
        let (size, frames) =
            (UVec2::new(sprite.size().0 as u32, sprite.size().1 as u32), sprite.frames.len());
        let mut image =
            blank_image(size * UVec2::new(frames as u32, 3), TextureFormat::Rgba8UnormSrgb);
        for layer in [Layer::Whole, Layer::Glow, Layer::Silhouette] {
            for frame in 0..frames {
                palette.draw(
                    &mut image,
                    size * UVec2::new(frame as u32, layer as u32),
                    sprite,
                    frame,
                    layer,
                );
            }
        }
        let offset = Vec2::new(sprite.offset.0.into(), sprite.offset.1.into());
        let (image, glows) = (images.add(image), !sprite.glow.is_empty());
        (sprite.id, Sheet { image, size: size.as_vec2(), offset, glows, frames, fps: sprite.fps })
    };
    sheets.0 = rules.sprites.values_with_retired().map(sheet).collect();
}
