//! The terrain, as `bevy_ecs_tilemap` layers.
//!
//! Shores and wall tops lie on a dual grid: each tile sits on the corner where four squares meet, and
//! is picked by which of them are water or wall. That joins any shape, diagonals included.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::{
    SQUARE, depth,
    layout::{Layout, Shape, lay_out},
    noise,
    tileset::{Tile, Tileset},
};
use crate::{
    game::{Direction, Rulebook, grid_squares},
    rules::{Rules, defs::TerrainArt, engine::Shade},
    view::{Frame, Shown},
};

/// The share of squares beside water that grow moss.
const MOSSY: f32 = 0.7;
/// Room for any built-in floor, so that taking the stairs spawns no tiles.
const LEAST_SIZE: IVec2 = IVec2::new(46, 24);

pub(super) fn plugin(app: &mut App) {
    let stale = resource_changed::<Layout>.or_else(resource_changed::<Rulebook>);
    let systems = (spawn_layers, choose_tiles).chain().run_if(stale);
    app.add_plugins(TilemapPlugin)
        .add_systems(Update, systems.after(lay_out).in_set(Frame::Follow));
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

/// The square that a tile shows; on a dual grid, the one below and to the right of it.
#[derive(Component)]
struct Spot {
    stratum: Stratum,
    square: IVec2,
    tile: Option<Tile>,
}

fn spawn_layers(
    rules: Res<Rulebook>,
    layout: Res<Layout>,
    old: Query<Entity, With<Stratum>>,
    mut built_for: Local<IVec2>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    if layout.size.cmple(*built_for).all() && !rules.is_changed() {
        return;
    }
    *built_for = layout.size.max(LEAST_SIZE);
    old.iter().for_each(|layer| commands.entity(layer).despawn());
    let tileset = Tileset::new(&rules, &mut images);
    for (stratum, depth) in Stratum::ALL {
        let grid = *built_for + i32::from(stratum.is_dual());
        let size = TilemapSize::from(grid.as_uvec2());
        let (layer, mut storage) = (commands.spawn(stratum).id(), TileStorage::empty(size));
        for square in grid_squares(grid) {
            let position = TilePos::new(square.x as u32, (grid.y - 1 - square.y) as u32);
            let tile = TileBundle {
                position,
                tilemap_id: TilemapId(layer),
                visible: TileVisible(false),
                ..default()
            };
            storage.set(
                &position,
                commands.spawn((tile, Spot { stratum, square, tile: None }, ChildOf(layer))).id(),
            );
        }
        let image = if stratum == Stratum::Water { &tileset.glow } else { &tileset.whole };
        let shift = if stratum.is_dual() { SQUARE / 2.0 } else { 0.0 };
        let tile_size = TilemapTileSize::new(SQUARE, SQUARE);
        commands.entity(layer).insert(TilemapBundle {
            grid_size: tile_size.into(),
            tile_size,
            size,
            storage,
            texture: TilemapTexture::Single(image.clone()),
            anchor: TilemapAnchor::TopLeft,
            transform: Transform::from_xyz(-shift, shift, depth),
            ..default()
        });
    }
    commands.insert_resource(tileset);
}

fn choose_tiles(
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    layout: Res<Layout>,
    tileset: Res<Tileset>,
    mut spots: Query<(Entity, &mut Spot, &mut TileTextureIndex, &mut TileVisible, &mut TileColor)>,
    mut commands: Commands,
) {
    let chooser = Chooser { rules: &rules, shown: &shown, layout: &layout, tileset: &tileset };
    for (entity, mut spot, mut index, mut visible, mut color) in &mut spots {
        let tile = chooser.tile(spot.stratum, spot.square);
        if spot.stratum == Stratum::Water && tile.is_some() {
            let in_sight =
                corners(spot.square).any(|at| chooser.is_liquid(at) && layout.get(at).in_sight);
            color.0 = if in_sight { Color::WHITE } else { rules.color(Shade::Memory.id()).into() };
        }
        if std::mem::replace(&mut spot.tile, tile) == tile {
            continue;
        }
        visible.0 = tile.is_some();
        let Some(Tile { first, frames, fps }) = tile else { continue };
        index.0 = first;
        commands.entity(entity).insert(AnimatedTile {
            start: first,
            end: first + frames,
            speed: fps / frames as f32,
        });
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
