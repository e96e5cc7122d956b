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
pub(crate) use combat::{attack, change_hp, hurt, provoke, rouse, strike, touch};
pub(crate) use death::{die, fall, remove};
pub(crate) use mood::{anger, change_shape, frighten, lull, unmask};
pub(crate) use recovery::recover;
pub(crate) use spawn::{spawn_monster, spawn_one_of_many};
pub(crate) use theft::{steal, teleport};
