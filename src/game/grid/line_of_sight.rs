//! Lines of sight, by symmetric shadowcasting.

use bevy::prelude::*;

use super::square_set::SquareSet;

/// The slope of a sight line, as the fraction (columns, rows). The denominator is positive.
type Slope = (i32, i32);

/// The squares in line of sight, with the opaque ones that bound them.
pub(crate) fn field_of_view(
    size: IVec2,
    eye: IVec2,
    range: i32,
    opaque: impl Fn(IVec2) -> bool,
) -> SquareSet {
    let mut visible = SquareSet::of(size, [eye]);
    let mut rows: Vec<(i32, Slope, Slope)> = Vec::new();
    for forward in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
        rows.push((1, (-1, 1), (1, 1)));
        while let Some((depth, mut start, end)) = rows.pop() {
            if depth > range {
                continue;
            }
            let first = (2 * depth * start.0 + start.1).div_euclid(2 * start.1);
            let last = -(end.1 - 2 * depth * end.0).div_euclid(2 * end.1);
            let mut was_opaque = None;
            for column in first..=last {
                let square = eye + forward * depth + forward.perp() * column;
                let is_opaque = opaque(square);
                if is_opaque
                    || column * start.1 >= depth * start.0 && column * end.1 <= depth * end.0
                {
                    visible.insert(square);
                }
                let edge = (2 * column - 1, 2 * depth);
                match (was_opaque, is_opaque) {
                    (Some(true), false) => start = edge,
                    (Some(false), true) => rows.push((depth + 1, start, edge)),
                    _ => {}
                }
                was_opaque = Some(is_opaque);
            }
            if was_opaque == Some(false) {
                rows.push((depth + 1, start, end));
            }
        }
    }
    visible
}
