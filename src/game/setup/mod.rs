//! Setting a game up, from a `NewGame` and its situation of `key=value` settings.

mod begin;
mod settings;
mod situation_action;
mod surroundings;
mod town;

pub(crate) use begin::build_level;
pub(crate) use settings::{apply_setting, summon_beside_hero};
pub(crate) use situation_action::{action_in_situation, aim_at};
pub(crate) use town::set_town;
