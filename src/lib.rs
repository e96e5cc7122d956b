//! Scrywell: NetHack's fountains, crystal balls and intrinsics as an animated, moddable tile game.
//!
//! Imports point one way: [`rules`] ← [`game`] ← [`view`] ← [`cli`].
//! Beneath them all, `platform` holds what differs between a desktop and a browser.

pub mod cli;
pub mod game;
mod platform;
pub mod rules;
pub mod view;

#[cfg(test)]
mod tests;
