//! What goes in: everything that a player can do.

mod control;
mod player_action;
mod prompt;

pub use control::Control;
pub use player_action::{Action, Aim, PlayerAction};
pub use prompt::{Answer, Prompt};
