//! What the tests share.

mod ear;
mod folders;
mod game;
mod lab;
mod rules;
mod shortcuts;
mod stage;

pub(crate) use ear::{Ear, Heard, decibels_of, loudest_moment, peak_of};
pub(crate) use folders::{Draft, Mod, quaff_rows};
pub(crate) use game::Game;
pub(crate) use lab::{Lab, lab_pack};
pub(crate) use rules::{base, first_release_packs, furnished, load, rules_with};
pub(crate) use shortcuts::{
    FLOORS, FOUNTAIN, HERO, assert_about, chance, counts, fraction, play, playthrough, samples,
    trial, values,
};
pub(crate) use stage::Stage;
