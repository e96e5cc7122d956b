//! Copies every sprite that is drawn as tiles into the textures that the tilemaps draw from.

use std::sync::Arc;

use bevy::{
    math::UVec2,
    platform::collections::HashMap,
    prelude::{Deref, *},
    render::render_resource::TextureFormat,
};
use image::RgbaImage;

use super::{
    flash_guard::safe_tile_fps,
    noise::noise,
    sheets::{SheetLayer, blank_image, draw},
};
use crate::rules::{
    Id, Rules,
    defs::{FeatureDef, Picture, SpriteDef, TILE},
};

const COLUMNS: u32 = 16;

/// A sprite's frames, as a run of tile indices.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct TileFrames {
    pub first: u32,
    pub frames: u32,
    pub fps: f32,
}

impl TileFrames {
    pub(crate) fn frame(self, frame: u32) -> Self {
        Self { first: self.first + frame % self.frames, frames: 1, fps: 0.0 }
    }

    /// One of the frames, always the same for a square.
    pub(crate) fn variant(self, square: IVec2) -> Self {
        self.frame((noise([square.x, square.y, 0]) * self.frames as f32) as u32)
    }
}

/// The terrain's texture atlases (whole, and glowing pixels only), and where each sprite's frames are in them.
#[derive(Resource, Deref)]
pub(super) struct Tileset {
    pub whole: Handle<Image>,
    pub glow: Handle<Image>,
    #[deref]
    tiles: HashMap<Id<SpriteDef>, TileFrames>,
    /// The features' sprites that are cut into a square block of tiles, by sprite and side. Each frame is a piece.
    pub blocks: HashMap<(Id<SpriteDef>, u32), TileFrames>,
}

impl Tileset {
    /// It takes over the textures of an `old` tileset, since the tilemap frees its copy of one only when that changes.
    pub(crate) fn new(rules: &Rules, old: Option<&Self>, images: &mut Assets<Image>) -> Self {
        let (mut tiles, mut blocks) = (HashMap::new(), HashMap::new());
        let mut pictures: Vec<(u32, Arc<Picture>)> = Vec::new();
        let mut count = 0;
        let mut add = |picture: Arc<Picture>, fps: f32| {
            let tile = TileFrames {
                first: count,
                frames: picture.frames(),
                fps: safe_tile_fps(&picture, fps),
            };
            count += tile.frames;
            pictures.push((tile.first, picture));
            tile
        };
        for id in rules.terrains.values_with_retired().flat_map(|terrain| terrain.art.sprites()) {
            tiles
                .entry(id)
                .or_insert_with(|| add(rules.sprites[id].picture.clone(), rules.sprites[id].fps));
        }
        for (id, side) in rules.features.values_with_retired().flat_map(FeatureDef::tiled_sprites) {
            blocks
                .entry((id, side))
                .or_insert_with(|| add(Arc::new(cut_up(&rules.sprites[id], side)), 0.0));
        }

        let [whole, glow] = [SheetLayer::Whole, SheetLayer::Glow].map(|layer| {
            let size = UVec2::new(COLUMNS, count / COLUMNS + 1) * TILE;
            let mut image = blank_image(size, TextureFormat::Rgba8UnormSrgb);
            // A terrain that a reload removed is kept, and its sprite may since have been redrawn at another size.
            for (first, picture) in
                pictures.iter().filter(|(_, it)| it.size() == UVec2::splat(TILE))
            {
                for (frame, index) in (0..picture.frames()).zip(*first..) {
                    draw(
                        &mut image,
                        UVec2::new(index % COLUMNS, index / COLUMNS) * TILE,
                        picture,
                        frame,
                        layer,
                    );
                }
            }
            let kept =
                old.map(|old| if layer == SheetLayer::Glow { &old.glow } else { &old.whole });
            let handle = kept.cloned().unwrap_or_else(|| images.reserve_handle());
            images.insert(&handle, image).ok();
            handle
        });
        Self { whole, glow, tiles, blocks }
    }
}

/// A sprite's first frame as a block of tiles, row by row. An apron fills the block; a base stands on its middle square.
fn cut_up(sprite: &SpriteDef, side: u32) -> Picture {
    let (size, block) = (sprite.picture.size().as_ivec2(), (side * TILE) as i32);
    let corner = if side == FeatureDef::APRON_SIDE {
        IVec2::ZERO
    } else {
        let foot = IVec2::new(
            block / 2 + i32::from(sprite.offset.0),
            (block + TILE as i32) / 2 - i32::from(sprite.offset.1),
        );
        foot - IVec2::new(size.x / 2, size.y)
    };
    let strip = RgbaImage::from_fn(side * side * TILE, TILE, |x, y| {
        let piece = x / TILE;
        let at = (UVec2::new(piece % side, piece / side) * TILE + UVec2::new(x % TILE, y))
            .as_ivec2()
            - corner;
        let is_inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all();
        if is_inside { sprite.picture.strip[(at.x as u32, at.y as u32)] } else { [0; 4].into() }
    });
    Picture { strip, width: TILE, glow: Vec::new() }
}
