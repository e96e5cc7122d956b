//! Every test, in one binary. Expected values come from the spoilers, never from `assets/`.

mod command_line;
mod dipping;
mod docs;
mod floods;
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
