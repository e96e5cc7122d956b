//! Every test, in one binary. Expected values come from the spoilers, never from `assets/`.

mod command_line;
mod crystal_ball;
mod dipping;
mod docs;
mod faults;
mod floods;
mod gallery;
mod harness;
mod intrinsics;
mod language;
mod limits;
mod losses;
mod mayhem;
mod modding;
mod monsters;
mod nethack;
mod odds;
mod packs;
mod perception;
mod properties;
mod quaffing;
mod screen;
mod sources;
mod turns;
mod window;
mod wishes;
