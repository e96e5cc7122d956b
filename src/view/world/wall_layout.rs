//! Works out, from what is known of the map, which squares show a wall's face and which its top.

use bevy::prelude::*;

use crate::{
    game::{
        Direction, Rulebook,
        grid::{grid_index, grid_squares},
    },
    rules::{
        Id,
        defs::{FeatureDef, Footing, TerrainDef},
    },
    view::{
        playback::{Shown, shown_or_rules_changed},
        system_order::ViewSystems,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WallLayout>()
        .add_systems(Update, lay_out.run_if(shown_or_rules_changed).in_set(ViewSystems::Follow));
}

/// Which part of a wall a square shows, if any. A tall face takes two squares (low and high), a short one takes one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum WallShape {
    /// Unknown, and beside open ground, so that it may be open too.
    Void,
    Open,
    LowFace,
    HighFace,
    ShortFace,
    /// A wall seen from above, or the unknown rock behind one.
    #[default]
    Top,
}

/// One square of the `WallLayout`: its wall shape, the terrain that it is drawn as, and whether that is in sight.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct LayoutCell {
    pub shape: WallShape,
    pub terrain: Option<Id<TerrainDef>>,
    pub in_sight: bool,
    /// The feature on the square, if it changes any tiles.
    pub feature: Option<Id<FeatureDef>>,
}

/// For each square of the known map, whether it is drawn as open ground, a wall's face or a wall's top.
#[derive(Resource, Default, PartialEq)]
pub(super) struct WallLayout {
    pub size: IVec2,
    cells: Vec<LayoutCell>,
}

impl WallLayout {
    pub(crate) fn get(&self, square: IVec2) -> LayoutCell {
        grid_index(self.size, square).map_or_else(LayoutCell::default, |index| self.cells[index])
    }

    /// The square whose light falls on this one: for a wall's face, the floor in front of it.
    pub(crate) fn lit_from(&self, square: IVec2) -> IVec2 {
        match self.get(square).shape {
            WallShape::HighFace => square + 2 * IVec2::Y,
            WallShape::LowFace | WallShape::ShortFace => square + IVec2::Y,
            WallShape::Top if self.get(square + IVec2::Y).shape == WallShape::HighFace => {
                square + 3 * IVec2::Y
            }
            _ => square,
        }
    }
}

pub(super) fn lay_out(rules: Res<Rulebook>, shown: Res<Shown>, mut layout: ResMut<WallLayout>) {
    let solid =
        |square| shown.terrain_at(square).map(|id| rules.terrains[id].footing == Footing::Solid);
    let open = |square| solid(square) == Some(false);
    let is_a_shut_door =
        |square| shown.terrain_at(square).is_some_and(|id| rules.terrains[id].opens.is_some());
    let face = |square| solid(square) == Some(true) && open(square + IVec2::Y);
    let cell = |square| {
        let (above, below) = (square - IVec2::Y, square + IVec2::Y);
        let (shape, source) = match () {
            () if open(square) => (WallShape::Open, square),
            () if face(square) && (open(above) || above.y < 0) => (WallShape::ShortFace, square),
            () if face(square) => (WallShape::LowFace, square),
            () if face(below) => (WallShape::HighFace, below),
            () if solid(square).is_none()
                && Direction::around(square).any(|at| open(at) && !is_a_shut_door(at)) =>
            {
                (WallShape::Void, square)
            }
            () => (WallShape::Top, square),
        };
        let changes_tiles = |def: &FeatureDef| def.fountain || def.tiled_sprites().next().is_some();
        let feature = shown
            .square(square)
            .and_then(|it| Some(it.feature?.kind))
            .filter(|&id| changes_tiles(&rules.features[id]));
        LayoutCell {
            shape,
            terrain: shown.terrain_at(source),
            in_sight: shown.sees(source),
            feature,
        }
    };
    let mut next =
        WallLayout { size: shown.size, cells: grid_squares(shown.size).map(cell).collect() };
    // The rock round the top of a tall face is never in sight itself, but the wall's rim runs over it.
    for (index, square) in grid_squares(shown.size).enumerate() {
        let mut beside = Direction::around(square).map(|at| next.get(at));
        if next.cells[index] == LayoutCell::default()
            && let Some(face) = beside.find(|cell| cell.shape == WallShape::HighFace)
        {
            next.cells[index] = LayoutCell { shape: WallShape::Top, ..face };
        }
    }
    layout.set_if_neq(next);
}
