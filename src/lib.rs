//! Scrywell: NetHack's fountains, crystal balls and intrinsics as an animated, moddable tile game.
//!
//! Imports point one way: [`rules`] ← [`game`] ← [`view`] ← [`cli`].

pub mod cli;
pub mod game;
pub mod rules;
pub mod view;

#[cfg(test)]
mod tests;
