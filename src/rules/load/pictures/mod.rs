//! Gives each sprite its pixels, from its rows of colour keys or from a PNG.

mod from_image;
mod from_rows;
mod paint;
mod recolour;
mod strip;
mod variants;

pub(crate) use paint::paint_all;
