//! Which dialogs are open.

use bevy::prelude::*;

use crate::view::intent::Dialog;

/// The open dialogs, innermost last, each with its cursor.
#[derive(Resource, Default)]
pub(crate) struct DialogStack(Vec<(Dialog, usize)>);

impl DialogStack {
    pub(crate) fn top(&self) -> Option<&Dialog> {
        self.0.last().map(|(dialog, _)| dialog)
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.top().is_some_and(Dialog::is_question)
    }

    pub(crate) fn cursor(&self) -> usize {
        self.0.last().map_or(0, |(_, cursor)| *cursor)
    }

    pub(crate) fn open(&mut self, dialog: Dialog) {
        self.0.retain(|(open, _)| *open != dialog);
        self.0.push((dialog, 0));
    }

    pub(crate) fn open_beneath_the_rest(&mut self, dialog: Dialog) {
        self.0.insert(0, (dialog, 0));
    }

    pub(crate) fn close(&mut self) {
        self.0.pop();
    }

    pub(crate) fn close_all(&mut self) {
        self.0.clear();
    }

    pub(crate) fn point_at(&mut self, row: usize) {
        self.0.last_mut().into_iter().for_each(|(_, cursor)| *cursor = row);
    }

    /// A single step wraps round; a page stops at the end.
    pub(crate) fn move_cursor(&mut self, by: isize, rows: usize) {
        let (moved, rows) = (self.cursor() as isize + by, rows.max(1) as isize);
        self.point_at(
            if by.abs() == 1 { moved.rem_euclid(rows) } else { moved.clamp(0, rows - 1) } as usize,
        );
    }

    pub(crate) fn set_typed(&mut self, typed: String) {
        if let Some((
            Dialog::Wish(text)
            | Dialog::Give(text)
            | Dialog::TypeASetting(text)
            | Dialog::Fruit(text)
            | Dialog::TypeASeed(text)
            | Dialog::Question(_, text),
            cursor,
        )) = self.0.last_mut()
        {
            (*text, *cursor) = (typed, 0);
        }
    }
}
