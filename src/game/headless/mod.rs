//! Plays the game with no window: trials for the `odds` and `sim` commands, the bot, and the Gallery's scenes.

mod bot;
mod intrinsic_grants;
mod intrinsic_ways;
mod programme;
mod scene;
mod trial;

pub(crate) use bot::BotTally;
pub use bot::{Bot, BotStyle, Shunned};
pub(crate) use intrinsic_ways::IntrinsicWay;
pub(crate) use programme::Programme;
pub use scene::Scene;
pub use trial::{Trial, TrialCounts};
