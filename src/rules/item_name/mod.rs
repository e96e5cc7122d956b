//! Reads item names as NetHack players type them in a wish, such as `blessed +2 GDSM`, and completes partly typed ones.

mod matching;
mod words;

pub(crate) use matching::Completion;
