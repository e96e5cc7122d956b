//! Works out, from what is known of the map, which squares show a wall's face and which its top.

use bevy::prelude::*;

use crate::{
    game::{
        Direction, Rulebook,
        grid::{grid_index, grid_squares},
    },
    rules::{
        Id,
        defs::{Footing, TerrainDef},
    },
    view::{Frame, playback::Shown, ui::is_stale},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Layout>()
        .add_systems(Update, lay_out.run_if(is_stale).in_set(Frame::Follow));
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Shape {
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

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Cell {
    pub shape: Shape,
    pub terrain: Option<Id<TerrainDef>>,
    pub in_sight: bool,
}

#[derive(Resource, Default, PartialEq)]
pub(super) struct Layout {
    pub size: IVec2,
    cells: Vec<Cell>,
}

impl Layout {
    pub fn get(&self, square: IVec2) -> Cell {
        grid_index(self.size, square).map_or_else(Cell::default, |index| self.cells[index])
    }

    /// The square whose light falls on this one: for a face, the floor before it.
    pub fn lit_from(&self, square: IVec2) -> IVec2 {
        match self.get(square).shape {
            Shape::HighFace => square + 2 * IVec2::Y,
            Shape::LowFace | Shape::ShortFace => square + IVec2::Y,
            _ => square,
        }
    }
}

pub(super) fn lay_out(rules: Res<Rulebook>, shown: Res<Shown>, mut layout: ResMut<Layout>) {
    let solid =
        |square| shown.terrain_at(square).map(|id| rules.terrains[id].footing == Footing::Solid);
    let open = |square| solid(square) == Some(false);
    let is_a_shut_door =
        |square| shown.terrain_at(square).is_some_and(|id| rules.terrains[id].opens.is_some());
    let face = |square| solid(square) == Some(true) && open(square + IVec2::Y);
    let cell = |square| {
        let (above, below) = (square - IVec2::Y, square + IVec2::Y);
        let (shape, source) = match () {
            () if open(square) => (Shape::Open, square),
            () if face(square) && (open(above) || above.y < 0) => (Shape::ShortFace, square),
            () if face(square) => (Shape::LowFace, square),
            () if face(below) => (Shape::HighFace, below),
            () if solid(square).is_none()
                && Direction::around(square).any(|at| open(at) && !is_a_shut_door(at)) =>
            {
                (Shape::Void, square)
            }
            () => (Shape::Top, square),
        };
        Cell { shape, terrain: shown.terrain_at(source), in_sight: shown.sees(source) }
    };
    let mut next = Layout { size: shown.size, cells: grid_squares(shown.size).map(cell).collect() };
    // The rock round the top of a tall face is never in sight itself, but the wall's rim runs over it.
    for (index, square) in grid_squares(shown.size).enumerate() {
        let mut beside = Direction::around(square).map(|at| next.get(at));
        if next.cells[index] == Cell::default()
            && let Some(face) = beside.find(|cell| cell.shape == Shape::HighFace)
        {
            next.cells[index] = Cell { shape: Shape::Top, ..face };
        }
    }
    layout.set_if_neq(next);
}
