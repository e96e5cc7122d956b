//! Buttons that light up under the pointer. Any node with an `Intent` is a button.

use bevy::{picking::hover::Hovered, prelude::*};

use super::skin::Skin;
use crate::{
    game::Rulebook,
    rules::defs::{SkinSprite, ThemeColor},
    view::system_order::ViewSystems,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (light_buttons, light_framed_buttons).in_set(ViewSystems::Draw));
}

/// On a bare button whose background lights up under the pointer.
#[derive(Component, Default)]
#[require(Hovered)]
pub(crate) struct Hoverable;

/// On a button that has a frame, which lights up under the pointer.
#[derive(Component, Default)]
#[require(Hovered)]
pub(crate) struct FramedButton;

/// On a panel over the world, so that a click on it is not taken as a click on the square beneath.
#[derive(Component, Default)]
pub(crate) struct BlocksClicks;

fn light_buttons(
    rules: Res<Rulebook>,
    mut buttons: Query<(&Hovered, &mut BackgroundColor), (With<Hoverable>, Changed<Hovered>)>,
) {
    for (hovered, mut background) in &mut buttons {
        background.0 =
            if hovered.get() { rules.color(ThemeColor::Edge.id()).into() } else { Color::NONE };
    }
}

fn light_framed_buttons(
    mut buttons: Query<(&Hovered, &mut Skin), (With<FramedButton>, Changed<Hovered>)>,
) {
    for (hovered, mut skin) in &mut buttons {
        skin.0 = if hovered.get() { SkinSprite::ButtonLit } else { SkinSprite::Button };
    }
}
