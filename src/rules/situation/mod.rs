//! Situations: the `key=value` settings, such as `luck=4`, that say how a game or a trial begins.

mod gamble;
mod list;
mod named_action;
mod setting;

pub(crate) use gamble::Gamble;
pub use list::Situation;
pub(crate) use named_action::NamedAction;
pub use setting::{Magic, Setting};
