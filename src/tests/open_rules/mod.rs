//! What a pack can add to the language: verbs, counters, questions, bends and reactions; and how `check` vouches for it.

mod asking;
mod built_in_packs;
mod company;
mod counters;
mod every_hook;
mod honest_check;
mod influences;
mod patches;
mod sharing;
mod situations;
mod softening;
mod treading;
mod verbs;
pub(super) mod window;

use std::sync::Arc;

use super::harness::{Game, Mod};
use crate::{
    game::{Answer, NewGame, PlayerAction},
    rules::{Reply, Rules},
};

#[track_caller]
fn rules_of(sections: &str) -> Arc<Rules> {
    Mod::new(&format!("({sections})")).rules()
}

fn room(rules: &Arc<Rules>, settings: &[&str]) -> Game {
    Game::start(rules.clone(), NewGame::empty_room(1), settings)
}

fn reply(reply: Reply) -> PlayerAction {
    PlayerAction::Answer(Answer::Reply(reply))
}
