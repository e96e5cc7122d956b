//! Sound, judged by its samples and its cues.

mod deeds;
mod mixing;
mod outcomes;
mod packs;
mod place;
mod recipes;
