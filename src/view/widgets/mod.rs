//! The pieces that panels and menus are made of.

mod buttons;
mod fitted_text;
mod fonts;
mod layout;
mod missing_letters;
mod skin;
mod text_field;
mod theme;

use bevy::prelude::*;
pub(crate) use buttons::{BlocksClicks, FramedButton, Hoverable};
pub(crate) use fonts::TextStyle;
pub(crate) use layout::{NodeArea, centred, column, height_of, row, stretchy};
pub(crate) use missing_letters::missing_letters;
pub(crate) use skin::{ART_SCALE, Skin};
pub(crate) use text_field::TextField;
pub(crate) use theme::{Theme, color_of, mark_of};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        fonts::plugin,
        skin::plugin,
        buttons::plugin,
        fitted_text::plugin,
        text_field::plugin,
    ));
}
