//! Copies every terrain sprite into the textures that the tilemaps draw from.

use bevy::{
    math::UVec2,
    platform::collections::HashMap,
    prelude::{Deref, *},
    render::render_resource::TextureFormat,
};

use super::{
    flash_guard::safe_tile_fps,
    noise::noise,
    sheets::{SheetLayer, blank_image, draw},
};
use crate::rules::{
    Id, Rules,
    defs::{SpriteDef, TILE},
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
}

impl Tileset {
    pub(crate) fn new(rules: &Rules, images: &mut Assets<Image>) -> Self {
        let (mut tiles, mut count) = (HashMap::new(), 0);
        for id in rules.terrains.values_with_retired().flat_map(|terrain| terrain.art.sprites()) {
            let sprite = &rules.sprites[id];
            tiles.entry(id).or_insert_with(|| {
                let tile = TileFrames {
                    first: count,
                    frames: sprite.picture.frames(),
                    fps: safe_tile_fps(&sprite.picture, sprite.fps),
                };
                count += tile.frames;
                tile
            });
        }
        let [whole, glow] = [SheetLayer::Whole, SheetLayer::Glow].map(|layer| {
            let size = UVec2::new(COLUMNS, count / COLUMNS + 1) * TILE;
            let mut image = blank_image(size, TextureFormat::Rgba8UnormSrgb);
            // A terrain that a reload removed is kept, and its sprite may since have been redrawn at another size.
            for (&id, tile) in tiles
                .iter()
                .filter(|(id, _)| rules.sprites[**id].picture.size() == UVec2::splat(TILE))
            {
                for frame in 0..tile.frames {
                    let index = tile.first + frame;
                    let corner = UVec2::new(index % COLUMNS, index / COLUMNS) * TILE;
                    draw(&mut image, corner, &rules.sprites[id].picture, frame, layer);
                }
            }
            images.add(image)
        });
        Self { whole, glow, tiles }
    }
}
