//! Turns the rules' pictures into textures.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    math::UVec2,
    platform::collections::HashMap,
    prelude::{Deref, *},
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::{
    game::Rulebook,
    rules::{
        Id,
        defs::{Picture, SpriteDef},
    },
    view::Frame,
};

/// As wide as the widest sheet can be. A page is closed once it is this tall.
const PAGE: UVec2 = UVec2::new(4096, 2048);

pub(super) fn plugin(app: &mut App) {
    let build = build_sheets.run_if(resource_changed::<Rulebook>);
    app.init_resource::<Sheets>()
        .add_systems(Update, build.after(Frame::Play).before(Frame::Follow));
}

/// The ways in which a frame can be drawn: the rows of its sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Whole,
    Silhouette,
    /// Only the pixels that light does not darken, if it has any.
    Glow,
}

impl Layer {
    /// What one of a picture's pixels is in this layer.
    pub(super) fn pixel(self, picture: &Picture, color: [u8; 4]) -> [u8; 4] {
        match self {
            _ if color[3] == 0 => [0; 4],
            Self::Glow if !picture.glow.contains(&color) => [0; 4],
            // A translucent ground shadow is no part of the outline.
            Self::Silhouette => [255, 255, 255, if color[3] == 255 { 255 } else { 0 }],
            _ => color,
        }
    }
}

pub(crate) struct Sheet {
    pub image: Handle<Image>,
    pub picture: Arc<Picture>,
    pub size: Vec2,
    pub offset: Vec2,
    pub glows: bool,
    frames: usize,
    fps: f32,
    corner: Vec2,
}

impl Sheet {
    pub fn rect(&self, frame: usize, layer: Layer) -> Rect {
        let corner = self.corner + Vec2::new(frame as f32, layer as u8 as f32) * self.size;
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
pub(crate) struct Sheets(HashMap<Id<SpriteDef>, Sheet>);

/// Copies one frame on to a blank part of `image`, with its top left at `corner`.
pub(super) fn draw(image: &mut Image, corner: UVec2, picture: &Picture, frame: u32, layer: Layer) {
    let width = image.width();
    let Some(data) = image.data.as_mut() else { return };
    let pixels = data.as_chunks_mut::<4>().0;
    let rows = picture.strip.as_raw().as_chunks::<4>().0.chunks(picture.strip.width() as usize);
    for (y, row) in (corner.y..).zip(rows) {
        let colors = &row[(frame * picture.width) as usize..][..picture.width as usize];
        let targets = pixels[(y * width + corner.x) as usize..].iter_mut().zip(colors);
        targets.for_each(|(pixel, &color)| *pixel = layer.pixel(picture, color));
    }
}

pub(super) fn blank_image(size: UVec2, format: TextureFormat) -> Image {
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    let pixels = vec![0; 4 * size.element_product() as usize];
    Image::new(extent, TextureDimension::D2, pixels, format, RenderAssetUsages::default())
}

/// Few textures mean few draw calls, so the sheets are put on shelves, in as few pages as hold them.
fn build_sheets(
    rules: Res<Rulebook>,
    mut sheets: ResMut<Sheets>,
    mut images: ResMut<Assets<Image>>,
) {
    let extent = |picture: &Picture| {
        picture.size() * UVec2::new(picture.frames(), layers_of(picture).len() as u32)
    };
    let mut sprites: Vec<_> = rules.sprites.values_with_retired().collect();
    sprites.sort_by_key(|sprite| extent(&sprite.picture).y);

    sheets.0.clear();
    while !sprites.is_empty() {
        let (mut placed, mut corner, mut bottom) = (Vec::new(), UVec2::ZERO, 0);
        while bottom < PAGE.y
            && let Some(sprite) = sprites.pop()
        {
            let extent = extent(&sprite.picture);
            if corner.x + extent.x > PAGE.x {
                corner = UVec2::new(0, bottom);
            }
            placed.push((sprite, corner));
            (corner.x, bottom) = (corner.x + extent.x, bottom.max(corner.y + extent.y));
        }

        let (mut page, image) = (
            blank_image(PAGE.with_y(bottom), TextureFormat::Rgba8UnormSrgb),
            images.reserve_handle(),
        );
        for (SpriteDef { id, picture, offset, fps, .. }, corner) in placed {
            for (&layer, frame) in layers_of(picture)
                .iter()
                .flat_map(|layer| (0..picture.frames()).map(move |frame| (layer, frame)))
            {
                draw(
                    &mut page,
                    corner + picture.size() * UVec2::new(frame, layer as u32),
                    picture,
                    frame,
                    layer,
                );
            }
            let sheet = Sheet {
                image: image.clone(),
                picture: picture.clone(),
                size: picture.size().as_vec2(),
                offset: Vec2::new(offset.0.into(), offset.1.into()),
                glows: !picture.glow.is_empty(),
                corner: corner.as_vec2(),
                frames: picture.frames() as usize,
                fps: *fps,
            };
            sheets.0.insert(*id, sheet);
        }
        page.asset_usage = RenderAssetUsages::RENDER_WORLD;
        images.insert(&image, page).ok();
    }
}

fn layers_of(picture: &Picture) -> &'static [Layer] {
    &[Layer::Whole, Layer::Silhouette, Layer::Glow][..2 + usize::from(!picture.glow.is_empty())]
}
