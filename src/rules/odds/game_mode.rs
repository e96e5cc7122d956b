//! The kinds of game, which the odds must tell apart.

/// The kind of game, which decides what some steps do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum GameMode {
    /// A headless try of an action, as in the `sim` command. Prompts, such as for a wish, are declined.
    Trial,
    /// The sandbox.
    Hall,
    /// The roguelike: the only mode that can be won.
    Descent,
}
