//! The pieces that panels and menus are made of.

mod buttons;
mod fitted_text;
mod fonts;
mod layout;
mod text_field;
mod theme;

use bevy::prelude::*;
pub(crate) use buttons::{BlocksClicks, Hoverable};
use fonts::Fonts;
pub(crate) use fonts::TextStyle;
pub(crate) use layout::{column, height_of, row, stretchy};
pub(crate) use text_field::TextField;
pub(crate) use theme::{Theme, color_of, mark_of};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Fonts>().add_plugins((
        buttons::plugin,
        fitted_text::plugin,
        text_field::plugin,
    ));
}
