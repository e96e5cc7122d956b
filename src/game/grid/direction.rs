//! The eight compass directions.

use bevy::prelude::*;

use crate::rules::defs::Label;

/// One of the eight compass directions in which a creature can move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "the compass needs no explaining")]
pub enum Direction {
    North,
    East,
    South,
    West,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

impl Direction {
    /// Every direction, with the diagonals last.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest]
    };

    /// The change in position. Rows count downwards, as in a map file.
    pub fn offset(self) -> IVec2 {
        let offsets = [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];
        offsets[self as usize].into()
    }

    pub(crate) fn of(offset: IVec2) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.offset() == offset)
    }

    /// The direction closest to `offset`, unless that is zero.
    pub(crate) fn towards(offset: IVec2) -> Option<Self> {
        Self::of(IVec2::select(
            (offset.abs() * 2).cmpgt(offset.abs().yx()),
            offset.signum(),
            IVec2::ZERO,
        ))
    }

    pub(crate) fn around(square: IVec2) -> impl Iterator<Item = IVec2> {
        Self::ALL.into_iter().map(move |direction| square + direction.offset())
    }
}

impl From<Direction> for Label {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::North => Self::North,
            Direction::East => Self::East,
            Direction::South => Self::South,
            Direction::West => Self::West,
            Direction::NorthEast => Self::NorthEast,
            Direction::SouthEast => Self::SouthEast,
            Direction::SouthWest => Self::SouthWest,
            Direction::NorthWest => Self::NorthWest,
        }
    }
}
