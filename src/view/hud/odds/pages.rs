//! Splits a table of odds that is too long for its panel into pages.

use std::cmp::Reverse;

use super::table_lines::TableLine;
use crate::{rules::odds::OddsRow, view::state::OddsPage};

/// Rows that each page keeps for those that are not pinned, if there are any.
const LEAST_TURNING: usize = 3;

/// The page of a table of odds that is in sight.
pub(super) struct VisibleRows<'a> {
    pub rows: Vec<&'a TableLine>,
    /// Its place from 1, and how many pages there are.
    pub number: (usize, usize),
    /// Deadly rows that are on other pages, when there are more of them than the panel holds.
    pub deadly_elsewhere: usize,
}

impl OddsPage {
    /// Deadly rows, and those that have just come up, are pinned: they are on every page.
    pub(super) fn of<'a>(&self, rows: &'a [TableLine], room: usize) -> VisibleRows<'a> {
        if rows.len() <= room {
            return VisibleRows {
                rows: rows.iter().collect(),
                number: (1, 1),
                deadly_elsewhere: 0,
            };
        }
        // One line goes to the page's number.
        let room = room.max(LEAST_TURNING + 3) - 1;
        let is_pinned = |row: &TableLine| row.is_deadly || row.is_lit;
        let mut order: Vec<_> = (0..rows.len()).collect();
        order.sort_by_key(|&at| {
            let row = &rows[at];
            Reverse(
                is_pinned(row)
                    .then(|| (row.outcome == Some(OddsRow::death()), row.is_lit, &row.chance)),
            )
        });
        let pinned = rows.iter().filter(|row| is_pinned(row)).count().min(room - LEAST_TURNING);
        let (pinned, others) = order.split_at(pinned);
        let pages: Vec<_> = others.chunks(room - pinned.len()).collect();
        let nth = self.0.rem_euclid(pages.len() as isize) as usize;

        let mut shown = [pinned, pages[nth]].concat();
        shown.sort_unstable();
        let shown: Vec<_> = shown.into_iter().map(|at| &rows[at]).collect();
        let deadly = rows.iter().filter(|row| row.is_deadly).count();
        VisibleRows {
            deadly_elsewhere: deadly - shown.iter().filter(|row| row.is_deadly).count(),
            rows: shown,
            number: (nth + 1, pages.len()),
        }
    }
}
