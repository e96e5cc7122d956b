//! Squares, counted in columns and rows from the top left.

use bevy::prelude::*;
use fixedbitset::FixedBitSet;

/// In king's moves.
pub(crate) fn distance(from: IVec2, to: IVec2) -> i32 {
    (to - from).abs().max_element()
}

/// Where a square comes in a list of all the squares of a grid, unless it is outside.
pub(crate) fn grid_index(size: IVec2, square: IVec2) -> Option<usize> {
    let inside = square.cmpge(IVec2::ZERO).all() && square.cmplt(size).all();
    inside.then(|| (square.y * size.x + square.x) as usize)
}

/// Every square of a grid, row by row.
pub(crate) fn grid_squares(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

/// Some of the squares of a grid.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Squares {
    size: IVec2,
    bits: FixedBitSet,
}

impl Squares {
    /// Any that are outside the grid are left out.
    pub fn of(size: IVec2, squares: impl IntoIterator<Item = IVec2>) -> Self {
        let mut bits = FixedBitSet::with_capacity(size.element_product() as usize);
        bits.extend(squares.into_iter().filter_map(|square| grid_index(size, square)));
        Self { size, bits }
    }

    pub fn contains(&self, square: IVec2) -> bool {
        grid_index(self.size, square).is_some_and(|index| self.bits.contains(index))
    }

    /// Row by row.
    pub fn iter(&self) -> impl Iterator<Item = IVec2> {
        self.bits
            .ones()
            .map(|index| IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x))
    }
}
