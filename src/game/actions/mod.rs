//! The game's input: everything that a player can do.

mod action;
mod control;
mod player_action;
mod prompt;
mod target;

pub use action::{Action, Aim};
pub use control::Control;
pub use player_action::PlayerAction;
pub use prompt::{Answer, Prompt};
