//! What happens to the hero: movement, searching, damage, attributes and polymorph.

mod attributes;
mod damage;
mod form;
mod movement;
mod search;
mod stats_and_death;
mod teleport_and_jump;

pub(crate) use attributes::{
    apply_training, improve_attribute, lose_attribute, raise_attributes, restore_attributes,
    train_attribute,
};
pub(crate) use damage::{land_damage, meet_damage, soften_damage, take_damage};
pub(crate) use form::{count_down_form, polymorph, revert};
pub(crate) use movement::{arrive, climb_out, step, wait};
pub(crate) use search::{search, survey};
pub(crate) use stats_and_death::{change_stat, die, end_game, play_dead};
pub(crate) use teleport_and_jump::{jump, teleport};
