//! The terrain, as `bevy_ecs_tilemap` layers.
//!
//! Shores and wall tops lie on a dual grid: each tile sits on the corner where four squares meet, and
//! is picked by which of them are water or wall. That joins any shape, diagonals included.

use bevy::{math::UVec2, prelude::*};
use bevy_ecs_tilemap::prelude::*;

use super::{
    coordinates::SQUARE,
    depth,
    layout::{Layout, Shape, lay_out},
    noise::noise,
    tileset::{Tile, Tileset},
};
use crate::{
    game::{Direction, Rulebook, grid::grid_squares},
    rules::{
        Rules,
        defs::{LevelDef, TerrainArt, ThemeColor},
    },
    view::{Frame, playback::Shown},
};

/// The share of squares beside water that grow moss.
const MOSSY: f32 = 0.7;
/// Tiles along a side of what is drawn, or culled, as one.
const CHUNK: u32 = 32;
/// Room for the dual grid of the largest level, so that the layers outlast every change of floor.
const SIDE: u32 = (LevelDef::MAX_SIDE as u32 + 1).next_multiple_of(CHUNK);

pub(super) fn plugin(app: &mut App) {
    let stale = resource_changed::<Layout>.or_eager(resource_changed::<Rulebook>);
    // Outside the sets that wait for a game, where it would miss the first rules.
    let spawn =
        spawn_layers.run_if(resource_changed::<Rulebook>).after(Frame::Play).before(Frame::Follow);
    app.add_plugins(TilemapPlugin).add_systems(
        Update,
        (spawn, choose_tiles.run_if(stale).after(lay_out).in_set(Frame::Follow)),
    );
}

#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
enum Stratum {
    Ground,
    Shore,
    WallShadow,
    WallTop,
    /// The shore's moving water again, above the light.
    Water,
}

impl Stratum {
    const ALL: [(Self, f32); 5] = [
        (Self::Ground, depth::GROUND),
        (Self::Shore, depth::SHORE),
        (Self::WallShadow, depth::WALL_SHADOW),
        (Self::WallTop, depth::WALL_TOP),
        (Self::Water, depth::WATER),
    ];

    fn is_dual(self) -> bool {
        !matches!(self, Self::Ground | Self::WallShadow)
    }
}

/// What a tile shows now.
#[derive(Component, PartialEq)]
struct Showing(Option<(Tile, Color)>);

fn spawn_layers(
    rules: Res<Rulebook>,
    old: Query<Entity, With<Stratum>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    old.iter().for_each(|layer| commands.entity(layer).despawn());
    let tileset = Tileset::new(&rules, &mut images);
    for (stratum, depth) in Stratum::ALL {
        let image = if stratum == Stratum::Water { &tileset.glow } else { &tileset.whole };
        let shift = if stratum.is_dual() { SQUARE / 2.0 } else { 0.0 };
        let (size, tile_size) =
            (TilemapSize::new(SIDE, SIDE), TilemapTileSize::new(SQUARE, SQUARE));
        commands.spawn((
            stratum,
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
    shown: Res<Shown>,
    layout: Res<Layout>,
    tileset: Res<Tileset>,
    mut layers: Query<(Entity, &Stratum, &mut TileStorage)>,
    tiles: Query<&Showing>,
    mut largest: Local<IVec2>,
    mut commands: Commands,
) {
    let chooser = Chooser { rules: &rules, shown: &shown, layout: &layout, tileset: &tileset };
    *largest = largest.max(layout.size + 1);
    for (layer, &stratum, mut storage) in &mut layers {
        for square in grid_squares(*largest) {
            let wanted = Showing(
                chooser.tile(stratum, square).map(|tile| (tile, chooser.tint(stratum, square))),
            );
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
            if let Some((Tile { first, frames, fps }, tint)) = wanted.0 {
                let animation =
                    AnimatedTile { start: first, end: first + frames, speed: fps / frames as f32 };
                entity.insert((TileTextureIndex(first), TileColor(tint), animation));
            }
            entity.insert((TileVisible(wanted.0.is_some()), wanted));
        }
    }
}

/// The four squares round a dual tile, in the order of their bits in its mask.
fn corners(square: IVec2) -> impl Iterator<Item = IVec2> {
    [IVec2::NEG_ONE, IVec2::NEG_Y, IVec2::NEG_X, IVec2::ZERO]
        .into_iter()
        .map(move |offset| square + offset)
}

fn mask(square: IVec2, counts: impl Fn(IVec2) -> bool) -> u32 {
    corners(square).enumerate().map(|(bit, at)| u32::from(counts(at)) << bit).sum()
}

struct Chooser<'a> {
    rules: &'a Rules,
    shown: &'a Shown,
    layout: &'a Layout,
    tileset: &'a Tileset,
}

impl Chooser<'_> {
    fn art(&self, square: IVec2) -> Option<&TerrainArt> {
        self.layout.get(square).terrain.map(|terrain| &self.rules.terrains[terrain].art)
    }

    fn is_liquid(&self, square: IVec2) -> bool {
        matches!(self.art(square), Some(TerrainArt::Liquid { .. }))
    }

    fn is_mossy(&self, square: IVec2) -> bool {
        let fountain =
            |at| Some(self.rules.features[self.shown.square(at)?.feature?.kind].fountain);
        let wet = |at| self.is_liquid(at) || fountain(at) == Some(true);
        noise([square.x, square.y, 1]) < MOSSY && Direction::around(square).any(wet)
    }

    /// Moving water lies above the light, so it is dimmed here when out of sight.
    fn tint(&self, stratum: Stratum, square: IVec2) -> Color {
        let is_in_sight =
            || corners(square).any(|at| self.is_liquid(at) && self.layout.get(at).in_sight);
        if stratum != Stratum::Water || is_in_sight() {
            Color::WHITE
        } else {
            self.rules.color(ThemeColor::Memory.id()).into()
        }
    }

    /// On a dual grid, `square` is the one below and to the right of the tile.
    fn tile(&self, stratum: Stratum, square: IVec2) -> Option<Tile> {
        let tiles = |sprite| self.tileset.get(&sprite).copied();
        let shape = |square| self.layout.get(square).shape;
        match stratum {
            Stratum::Ground => tiles(match (self.art(square)?, shape(square)) {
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
                (&TerrainArt::Wall { low, .. }, Shape::LowFace) => low,
                (&TerrainArt::Wall { high, .. }, Shape::HighFace) => high,
                (&TerrainArt::Wall { short, .. }, _) => short,
            })
            .map(|tile| tile.variant(square)),
            Stratum::WallShadow => match self.art(square - IVec2::Y)? {
                &TerrainArt::Wall { shadow, .. } if shape(square) == Shape::Open => {
                    Some(tiles(shadow)?.frame(0))
                }
                _ => None,
            },
            Stratum::WallTop => corners(square).find_map(|at| match self.art(at)? {
                &TerrainArt::Wall { top, .. } => {
                    Some(tiles(top)?.frame(mask(square, |at| shape(at) == Shape::Top)))
                }
                _ => None,
            }),
            Stratum::Shore | Stratum::Water => {
                corners(square).find_map(|at| match self.art(at)? {
                    TerrainArt::Liquid { shores, .. } => {
                        tiles(shores[mask(square, |at| self.is_liquid(at)) as usize - 1])
                    }
                    _ => None,
                })
            }
        }
    }
}
