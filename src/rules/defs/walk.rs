//! The shared traversal of a rule's steps and rows, for code that reads a rule without running it.

use super::step::{Row, Step};

/// The step or table row that a [`Walk`] has reached.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Visit<'a> {
    Step(&'a Step),
    Row(&'a Row),
}

/// A depth-first iterator over a rule's steps and table rows, in written order, each before its contents.
pub(crate) struct Walk<'a> {
    /// Steps and rows still to visit, in reverse order, each with the number of rows that enclose it.
    pending: Vec<(Visit<'a>, usize)>,
    /// The last visit, whose contents come next.
    unopened: Option<Visit<'a>>,
    within: Vec<&'a Row>,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(steps: &'a [Step]) -> Self {
        let mut walk = Self { pending: Vec::new(), unopened: None, within: Vec::new() };
        walk.enter(steps);
        walk
    }

    /// Every step, however deeply nested, but no rows. It does not follow `Run`.
    pub(crate) fn steps(steps: &'a [Step]) -> impl Iterator<Item = &'a Step> {
        Self::new(steps).filter_map(|visit| match visit {
            Visit::Step(step) => Some(step),
            Visit::Row(_) => None,
        })
    }

    /// The rows that enclose the last visit, the outermost first.
    pub(crate) fn within(&self) -> &[&'a Row] {
        &self.within
    }

    /// Visits `steps` next, in place of the contents of the last visit. This is how to follow a `Run`.
    pub(crate) fn enter(&mut self, steps: &'a [Step]) {
        self.unopened = None;
        self.push(steps.iter().map(Visit::Step));
    }

    /// Skips the contents of the last visit.
    pub(crate) fn skip_contents(&mut self) {
        self.unopened = None;
    }

    fn push(&mut self, visits: impl DoubleEndedIterator<Item = Visit<'a>>) {
        let depth = self.within.len();
        self.pending.extend(visits.rev().map(|visit| (visit, depth)));
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Visit<'a>;

    fn next(&mut self) -> Option<Visit<'a>> {
        match self.unopened.take() {
            Some(Visit::Step(Step::If { then, otherwise, .. })) => {
                self.push(then.iter().chain(otherwise).map(Visit::Step));
            }
            Some(Visit::Step(Step::Ask(ask))) => {
                self.push(ask.branches().flatten().map(Visit::Step))
            }
            Some(Visit::Step(step)) => self.push(step.rows().iter().map(Visit::Row)),
            Some(Visit::Row(row)) => {
                self.within.push(row);
                self.enter(&row.then);
            }
            None => {}
        }
        let (visit, depth) = self.pending.pop()?;
        self.within.truncate(depth);
        self.unopened = Some(visit);
        Some(visit)
    }
}
