//! The kinds of game, which the odds must tell apart.

/// The kind of game, which decides what some steps do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum GameMode {
    /// Every question is declined.
    Trial,
    Hall,
    /// The game can be won.
    Descent,
}
