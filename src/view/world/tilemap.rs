//! The terrain, as `bevy_ecs_tilemap` layers. `pools.rs` chooses the tiles of water, and
//! `fountains_and_basins.rs` those of dry basins.

use bevy::{math::UVec2, prelude::*};
use bevy_ecs_tilemap::{prelude::*, tiles::TileVisible};

use super::{
    coordinates::SQUARE,
    depth,
    known_terrain::{KnownTerrain, corners, mask},
    pools,
    tileset::{TileFrames, Tileset},
    wall_layout::{WallLayout, WallShape, lay_out},
};
use crate::{
    game::{Rulebook, grid::grid_squares},
    rules::defs::{LevelDef, TerrainArt},
    view::system_order::ViewSystems,
};

/// The side of a render chunk, in tiles. A chunk is drawn or culled as one.
const CHUNK: u32 = 32;
/// The side of each tilemap. It fits the largest level's dual grid, so that the layers outlast every change of floor.
const SIDE: u32 = (LevelDef::MAX_SIDE as u32 + 1).next_multiple_of(CHUNK);

pub(super) fn plugin(app: &mut App) {
    let stale = resource_changed::<WallLayout>.or_eager(resource_changed::<Rulebook>);
    // This runs outside the system sets that wait for a game, or it would miss the first loading of the rules.
    let spawn = spawn_layers
        .run_if(resource_changed::<Rulebook>)
        .after(ViewSystems::Present)
        .before(ViewSystems::Follow);
    app.add_plugins(TilemapPlugin).add_systems(
        Update,
        (spawn, choose_tiles.run_if(stale).after(lay_out).in_set(ViewSystems::Follow)),
    );
}

/// Which layer of the terrain a tilemap entity draws.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
enum TileLayer {
    Ground,
    /// The paving round a feature.
    Apron,
    Shallows,
    Shore,
    WallShadow,
    WallTop,
    /// Dry basins, and any other feature that is `tiled`.
    Basin,
    /// The shore's moving water again, above the light.
    Water,
    DeepWater,
}

impl TileLayer {
    const ALL: [(Self, f32); 9] = [
        (Self::Ground, depth::GROUND),
        (Self::Apron, depth::APRON),
        (Self::Shallows, depth::SHALLOWS),
        (Self::Shore, depth::SHORE),
        (Self::WallShadow, depth::WALL_SHADOW),
        (Self::WallTop, depth::WALL_TOP),
        (Self::Basin, depth::BASIN),
        (Self::Water, depth::WATER),
        (Self::DeepWater, depth::DEEP_WATER),
    ];

    fn is_dual(self) -> bool {
        !matches!(self, Self::Ground | Self::Apron | Self::WallShadow)
    }
}

/// The frames and tint that a tile shows, kept so that an unchanged tile can be skipped.
#[derive(Component, PartialEq)]
struct ShownTile(Option<(TileFrames, Color)>);

fn spawn_layers(
    rules: Res<Rulebook>,
    old: Query<Entity, With<TileLayer>>,
    old_tileset: Option<Res<Tileset>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    old.iter().for_each(|layer| commands.entity(layer).despawn());
    let tileset = Tileset::new(&rules, old_tileset.as_deref(), &mut images);
    for (tile_layer, depth) in TileLayer::ALL {
        let image = if tile_layer == TileLayer::Water { &tileset.glow } else { &tileset.whole };
        let shift = if tile_layer.is_dual() { SQUARE / 2.0 } else { 0.0 };
        let (size, tile_size) =
            (TilemapSize::new(SIDE, SIDE), TilemapTileSize::new(SQUARE, SQUARE));
        commands.spawn((
            tile_layer,
            TilemapBundle {
                grid_size: tile_size.into(),
                tile_size,
                size,
                storage: TileStorage::empty(size),
                texture: TilemapTexture::Single(image.clone()),
                anchor: TilemapAnchor::TopLeft,
                transform: Transform::from_xyz(-shift, shift, depth),
                render_settings: TilemapRenderSettings {
                    render_chunk_size: UVec2::splat(CHUNK),
                    ..default()
                },
                ..default()
            },
        ));
    }
    commands.insert_resource(tileset);
}

/// A tile is spawned when its square first needs one, and is hidden on any level where it does not.
fn choose_tiles(
    rules: Res<Rulebook>,

    layout: Res<WallLayout>,
    tileset: Res<Tileset>,
    mut layers: Query<(Entity, &TileLayer, &mut TileStorage)>,
    tiles: Query<&ShownTile>,
    mut largest: Local<IVec2>,
    mut commands: Commands,
) {
    let terrain = KnownTerrain { rules: &rules, layout: &layout, tileset: &tileset };
    *largest = largest.max(layout.size + 1);
    for (layer, &tile_layer, mut storage) in &mut layers {
        for square in grid_squares(*largest) {
            let wanted = ShownTile(terrain.tile(tile_layer, square).map(|tile| {
                (
                    tile,
                    if matches!(tile_layer, TileLayer::Water | TileLayer::DeepWater) {
                        terrain.water_tint(square)
                    } else {
                        Color::WHITE
                    },
                )
            }));
            let position = TilePos::new(square.x as u32, SIDE - 1 - square.y as u32);
            let mut entity = match storage.get(&position) {
                Some(tile) if tiles.get(tile) != Ok(&wanted) => commands.entity(tile),
                None if wanted.0.is_some() => commands.spawn((
                    TileBundle { position, tilemap_id: TilemapId(layer), ..default() },
                    ChildOf(layer),
                )),
                _ => continue,
            };
            storage.set(&position, entity.id());
            if let Some((frames, tint)) = wanted.0 {
                entity.insert((
                    TileTextureIndex(frames.first),
                    TileColor(tint),
                    pools::ripple(frames),
                ));
            }
            entity.insert((TileVisible(wanted.0.is_some()), wanted));
        }
    }
}

impl KnownTerrain<'_> {
    /// On a dual grid, `square` is the one below and to the right of the tile.
    fn tile(&self, tile_layer: TileLayer, square: IVec2) -> Option<TileFrames> {
        let tiles = |sprite| self.tileset.get(&sprite).copied();
        let shape = |square| self.layout.get(square).shape;
        match tile_layer {
            TileLayer::Ground => tiles(match (self.art(square)?, shape(square)) {
                (&TerrainArt::Ground { near_water: Some(moss), .. }, _)
                    if self.is_mossy(square) =>
                {
                    moss
                }
                (
                    &TerrainArt::Ground { tiles: ground, .. }
                    | &TerrainArt::Liquid { bed: ground, .. },
                    _,
                ) => ground,
                (&TerrainArt::Wall { low, .. }, WallShape::LowFace) => low,
                (&TerrainArt::Wall { high, .. }, WallShape::HighFace) => high,
                (TerrainArt::Wall { .. }, WallShape::Top) => return None,
                (&TerrainArt::Wall { short, .. }, _) => short,
            })
            .map(|tile| tile.variant(square)),
            TileLayer::WallShadow => match self.art(square - IVec2::Y)? {
                &TerrainArt::Wall { shadow, .. } if shape(square) == WallShape::Open => {
                    Some(tiles(shadow)?.frame(0))
                }
                _ => None,
            },
            TileLayer::WallTop => corners(square).find_map(|at| match self.art(at)? {
                &TerrainArt::Wall { top, .. } => {
                    // A rim runs only beside what is known, and not between one unknown square and another.
                    let is_unseen = |at| matches!(shape(at), WallShape::Top | WallShape::Void);
                    let is_buried = corners(square).all(is_unseen);
                    Some(
                        tiles(top)?
                            .frame(mask(square, |at| is_buried || shape(at) == WallShape::Top)),
                    )
                }
                _ => None,
            }),
            TileLayer::Shore | TileLayer::Water => self.pool_tile(square),
            TileLayer::Shallows => self.shallows_tile(square),
            TileLayer::DeepWater => self.deep_water_tile(square),
            TileLayer::Apron => self.apron_tile(square),
            TileLayer::Basin => self.basin_tile(square),
        }
    }
}
