//! Splits a table of odds that is too long for its panel into pages.

use std::cmp::Reverse;

use super::{bent_lines::MAX_CAUSE_LINES, table_lines::TableLine};
use crate::{rules::odds::OddsRow, view::state::OddsPage};

/// Lines that each page keeps for rows that are not pinned. The tallest row fits them.
const LEAST_TURNING: usize = 1 + MAX_CAUSE_LINES;

/// The page of a table of odds that is in sight.
pub(super) struct VisibleRows<'a> {
    pub rows: Vec<&'a TableLine>,
    /// Its place from 1, and how many pages there are.
    pub number: (usize, usize),
    /// Deadly rows that are on other pages, when there are more of them than the panel holds.
    pub deadly_elsewhere: usize,
}

impl OddsPage {
    /// Deadly rows, and those that have just come up, are pinned: they are on every page. Bent rows are on the first.
    /// `room` is in lines, of which a bent row takes several.
    pub(super) fn of<'a>(&self, rows: &'a [TableLine], room: usize) -> VisibleRows<'a> {
        let lines = |row: &TableLine| 1 + row.cause_lines();
        if rows.iter().map(lines).sum::<usize>() <= room {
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
            let urgency = (row.outcome == Some(OddsRow::death()), row.is_lit, &row.chance);
            Reverse((is_pinned(row).then_some(urgency), row.bent.is_some()))
        });
        // How many of the first of `places` fit in this many lines.
        let fitting = |places: &[usize], room: usize| {
            let taken = places.iter().scan(0, |taken, &at| {
                *taken += lines(&rows[at]);
                Some(*taken)
            });
            taken.take_while(|&taken| taken <= room).count()
        };
        let pinned = rows.iter().filter(|row| is_pinned(row)).count();
        let (pinned, mut others) = order.split_at(fitting(&order[..pinned], room - LEAST_TURNING));
        let room = room - pinned.iter().map(|&at| lines(&rows[at])).sum::<usize>();
        let mut pages = Vec::new();
        while pages.is_empty() || !others.is_empty() {
            let page;
            (page, others) = others.split_at(fitting(others, room));
            pages.push(page);
        }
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
