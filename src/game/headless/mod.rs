//! What plays the game with no window: trials for `odds` and `sim`, the bot, and rehearsals of the Gallery's scenes.

mod bot;
mod intrinsic_ways;
mod scene;
mod trial;

pub use bot::{Bot, BotStyle};
pub(crate) use intrinsic_ways::IntrinsicWay;
pub use scene::Scene;
pub use trial::{Trial, TrialCounts};
