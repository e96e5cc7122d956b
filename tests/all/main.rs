//! Every test, in one binary. Expected values come from the spoilers, never from `assets/`.

mod command_line;
mod crystal_ball;
mod dipping;
mod docs;
mod floods;
mod gallery;
mod harness;
mod language;
mod modding;
mod monsters;
mod odds;
mod perception;
mod quaffing;
mod screen;
mod turns;
mod window;
mod wishes;
