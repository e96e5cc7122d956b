//! The least that Bevy can draw of this kind: one animated tilemap, and a line of text.
//! The benchmarks measure the game against it.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use bevy_ecs_tilemap::prelude::*;

const FRAMES: u32 = 4;
const TILE: u32 = 16;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins.set(ImagePlugin::default_nearest()), plugin)).run()
}

/// All of it but the window.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(TilemapPlugin).add_systems(Startup, spawn);
}

fn spawn(
    mut images: ResMut<Assets<Image>>,
    mut fonts: ResMut<Assets<Font>>,
    mut commands: Commands,
) {
    commands.spawn((Camera2d, Msaa::Off));
    let font = fonts.add(Font::from_bytes(dejavu::sans::regular().to_vec()));
    commands.spawn((Text::new("A bare window"), TextFont { font: font.into(), ..default() }));

    let extent = Extent3d { width: TILE * FRAMES, height: TILE, depth_or_array_layers: 1 };
    let ripples =
        (0..extent.width * TILE).flat_map(|nth| [20, 60, 120 + (nth % 61) as u8, 255]).collect();
    let image = Image::new(
        extent,
        TextureDimension::D2,
        ripples,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );

    let size = TilemapSize::new(80, 21);
    let (map, mut storage) = (commands.spawn_empty().id(), TileStorage::empty(size));
    for position in (0..size.count() as u32).map(|nth| TilePos::new(nth % size.x, nth / size.x)) {
        let tile = TileBundle { position, tilemap_id: TilemapId(map), ..default() };
        storage.set(
            &position,
            commands.spawn((tile, AnimatedTile { start: 0, end: FRAMES, speed: 1.0 })).id(),
        );
    }
    let tile_size = TilemapTileSize::new(TILE as f32, TILE as f32);
    commands.entity(map).insert(TilemapBundle {
        grid_size: tile_size.into(),
        tile_size,
        size,
        storage,
        texture: TilemapTexture::Single(images.add(image)),
        anchor: TilemapAnchor::Center,
        ..default()
    });
}
