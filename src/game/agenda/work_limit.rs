//! Counts the work in one action, so that rules which trigger each other endlessly end in an error.

use bevy::prelude::*;

use crate::rules::script_id::ScriptId;

/// The most work that one action may take. It is far beyond any real turn, so only runaway rules reach it.
pub(crate) const MAX_WORK_PER_ACTION: usize = 20_000_000;

/// The work that the current action has taken so far. The unit is one operation in an expression.
#[derive(Resource, Debug, Default)]
pub(crate) struct WorkDone(pub usize);

impl WorkDone {
    pub(crate) fn is_half_spent(&self) -> bool {
        self.0 > MAX_WORK_PER_ACTION / 2
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.0 > MAX_WORK_PER_ACTION
    }
}

/// The script that ran last in an action that is running away, which is blamed if that is cut short.
#[derive(Resource, Debug, Default)]
pub(crate) struct LastScript(pub Option<ScriptId>);
