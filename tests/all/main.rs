//! Tests of the `scrywell` command, from the outside. Those of the rules and the game are in `src/tests`.

mod command_line;
mod docs;
mod flashes;
#[path = "../../src/tests/harness/folders.rs"]
mod folders;
mod odds_commands;
mod pack_commands;
mod pixel_text;
mod screen;
mod sound_commands;
mod sound_server;
mod stored_games;
mod window;
mod window_descent;
mod window_desks;
mod window_files;
mod window_sound;
mod window_tour;
