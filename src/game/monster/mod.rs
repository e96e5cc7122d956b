//! What monsters do, and what is done to them. Their kinds are in `assets/things/`.

mod behaviour;
mod brawl;
mod combat;
mod death;
mod mood;
mod path;
mod recovery;
mod spawn;
mod theft;

pub(crate) use behaviour::take_moves;
pub(crate) use brawl::brawl;
pub(crate) use combat::{attack, hurt, rouse, strike, touch};
pub(crate) use death::{drown, perish, slay};
pub(crate) use mood::{anger, change_shape, frighten, lull, unmask};
pub(crate) use recovery::recover;
pub(crate) use spawn::spawn_monster;
pub(crate) use theft::{steal, teleport};
