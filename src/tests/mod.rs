//! Tests of the rules and the game, from the inside. Those of the command are in `tests/`.
//!
//! Expected values come from the spoilers, never from `assets/`.

mod actor_events;
mod art;
mod bot;
mod crystal_ball;
mod descent;
mod dipping;
mod docs;
mod faults;
mod first_release;
mod floods;
mod gallery;
mod generated_rules;
mod hall_shows;
mod hall_window;
mod harness;
mod intrinsics;
mod kept_work;
mod language;
mod layout;
mod limits;
mod losses;
mod mayhem;
mod misread_packs;
mod modding;
mod monsters;
mod nethack;
mod odds;
mod packs;
mod perception;
mod properties;
mod quaffing;
mod questions;
mod recorded_games;
mod reel;
mod replays;
mod right_answers;
mod ron_grammar;
mod saves;
mod slow_odds;
mod sources;
mod staging;
mod turns;
mod wishes;
