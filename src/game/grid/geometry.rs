//! Squares, counted in columns and rows from the top left.

use bevy::prelude::*;

/// The distance in squares, counting a diagonal move as one (Chebyshev distance).
pub(crate) fn distance(from: IVec2, to: IVec2) -> i32 {
    (to - from).abs().max_element()
}

/// A square's index in a row-by-row list of the grid, unless it is outside.
pub(crate) fn grid_index(size: IVec2, square: IVec2) -> Option<usize> {
    let inside = square.cmpge(IVec2::ZERO).all() && square.cmplt(size).all();
    inside.then(|| (square.y * size.x + square.x) as usize)
}

/// Every square of a grid, row by row.
pub(crate) fn grid_squares(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}
