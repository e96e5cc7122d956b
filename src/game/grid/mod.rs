//! Squares, directions and lines of sight. Nothing here knows of the game.

mod direction;
mod geometry;
mod line_of_sight;
mod square_set;

pub use direction::Direction;
pub(crate) use geometry::{distance, grid_index, grid_squares};
pub(crate) use line_of_sight::field_of_view;
pub(crate) use square_set::SquareSet;
