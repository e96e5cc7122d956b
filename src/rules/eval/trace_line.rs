//! One line of a rule's trace.

use std::fmt;

/// A rule entered, a condition, a roll or a step, in words.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TraceLine {
    /// How deeply its step is nested.
    pub depth: usize,
    pub text: String,
}

impl fmt::Display for TraceLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", "  ".repeat(self.depth), self.text)
    }
}
