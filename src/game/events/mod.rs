//! The game's output: every event that it sends to the view, or to a program that is playing.

mod actor_event;
mod animation;
mod ending;
mod game_event;
mod luck_record;
mod narrator;

pub use actor_event::{ActorEvent, ActorEventKind, Movement};
pub(crate) use animation::AnchorPoint;
pub use animation::Animation;
pub use ending::Ending;
pub use game_event::GameEvent;
pub(crate) use luck_record::{FormatOneLuck, LuckRecord, OutcomeTally};
pub(crate) use narrator::{HeroNarrator, Narrator, Watcher};
