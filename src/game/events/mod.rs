//! The game's output: every event that it sends to the view, or to a program that is playing.

mod actor_event;
mod animation;
mod ending;
mod format_one;
mod fountain_record;
mod game_event;
mod narrator;

pub use actor_event::{ActorEvent, ActorEventKind, Movement};
pub(crate) use animation::AnchorPoint;
pub use animation::Animation;
pub use ending::Ending;
pub(crate) use format_one::FormatOneReplaying;
pub(crate) use fountain_record::{FountainRecord, OutcomeTally};
pub use game_event::GameEvent;
pub(crate) use narrator::{HeroNarrator, Narrator, Watcher, say};
