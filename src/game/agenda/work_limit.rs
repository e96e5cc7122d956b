//! Counts the work in one action, so that rules which feed on each other end in an error.

use bevy::prelude::*;

/// Far beyond any real turn; it turns rules that feed on each other into an error.
pub(crate) const MAX_EFFORT: usize = 20_000_000;

/// The work that the action in hand has taken, in the units of one operation in an expression.
#[derive(Resource, Debug, Default)]
pub(crate) struct WorkDone(pub usize);

impl WorkDone {
    pub(crate) fn affords(&mut self, work: usize) -> bool {
        self.0 += work;
        !self.is_spent()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.0 > MAX_EFFORT
    }
}
