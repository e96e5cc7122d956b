//! Sets of squares, stored as one bitmask per row so that whole rooms combine at once.

use std::{iter, mem};

use bevy::prelude::*;

use crate::rules::defs::LevelDef;

/// One row of squares as a bitmask: bit `x` is column `x`.
type Row = u128;

const _: () = assert!(LevelDef::MAX_SIDE <= Row::BITS as usize);

/// A set of squares on one level. Squares outside the level are ignored.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct SquareSet {
    width: i32,
    rows: Vec<Row>,
}

impl SquareSet {
    pub(crate) fn of(size: IVec2, squares: impl IntoIterator<Item = IVec2>) -> Self {
        let mut set = Self { width: size.x, rows: vec![0; size.y as usize] };
        for square in squares {
            set.insert(square);
        }
        set
    }

    /// Returns whether the square was added: false if it was already there or is outside the level.
    pub(crate) fn insert(&mut self, square: IVec2) -> bool {
        let row =
            self.rows.get_mut(square.y as usize).filter(|_| (0..self.width).contains(&square.x));
        row.is_some_and(|row| mem::replace(row, *row | 1 << square.x) != *row)
    }

    pub(crate) fn contains(&self, square: IVec2) -> bool {
        (0..self.width).contains(&square.x) && self.row(square.y) >> square.x & 1 == 1
    }

    /// The squares in the set, row by row.
    pub(crate) fn iter(&self) -> impl Iterator<Item = IVec2> {
        (0..).zip(&self.rows).flat_map(|(y, &row)| squares_in(y, row))
    }

    /// The squares in this set but not in `other`, row by row.
    pub(crate) fn difference(&self, other: &Self) -> impl Iterator<Item = IVec2> {
        (0..).zip(&self.rows).flat_map(|(y, row)| squares_in(y, row & !other.row(y)))
    }

    /// Keeps the squares that are in `other`, or no further than `reach` from `centre`.
    pub(crate) fn within(self, other: &Self, centre: IVec2, reach: i32) -> Self {
        let from = |x: i32| Row::MAX.unbounded_shl(x.max(0) as u32);
        let near = from(centre.x - reach) & !from(centre.x + reach + 1);
        self.keeping(|y| other.row(y) | if (y - centre.y).abs() <= reach { near } else { 0 })
    }

    /// Keeps the squares that are in `other`, or next to a square of it.
    pub(crate) fn touching(self, other: &Self) -> Self {
        self.keeping(|y| {
            let column = other.row(y - 1) | other.row(y) | other.row(y + 1);
            column << 1 | column | column >> 1
        })
    }

    fn row(&self, y: i32) -> Row {
        self.rows.get(y as usize).copied().unwrap_or(0)
    }

    fn keeping(mut self, mask: impl Fn(i32) -> Row) -> Self {
        (0..)
            .zip(&mut self.rows)
            .filter(|(_, row)| **row != 0)
            .for_each(|(y, row)| *row &= mask(y));
        self
    }
}

fn squares_in(y: i32, mut row: Row) -> impl Iterator<Item = IVec2> {
    iter::from_fn(move || {
        let x = row.trailing_zeros() as i32;
        row &= row.checked_sub(1)?;
        Some(IVec2::new(x, y))
    })
}
