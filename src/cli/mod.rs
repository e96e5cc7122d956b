//! The `scrywell` command: its arguments, the window, and the commands that need none.

mod args;
mod base_rules;
mod bot;
mod bot_summary;
#[cfg(target_family = "wasm")]
mod browser;
mod commands;
mod enabled_packs;
mod failure;
mod gif_writer;
mod modding;
mod output;
mod play;
mod prerequisites;
mod record;
#[cfg(unix)]
mod signals;
mod speakers;
mod table;
mod trial;
mod wav_writer;
mod ways;
pub(crate) mod window;

pub use commands::main;
pub use speakers::SpeakersPlugin;
