//! The trace of the last action.

use bevy::prelude::{Deref, DerefMut, *};

use crate::rules::eval::TraceLine;

/// Every step of the rules that the last action ran. It is kept only while this resource exists, and never in a Descent.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub(crate) struct Trace(Vec<TraceLine>);

impl Trace {
    const MAX_LINES: usize = 2000;

    pub(crate) fn add(&mut self, lines: Vec<TraceLine>) {
        let room = Self::MAX_LINES - self.0.len();
        self.0.extend(lines.into_iter().take(room));
    }
}
