//! Buttons that light up under the pointer. Any node with an `Intent` is a button.

use bevy::{picking::hover::Hovered, prelude::*};

use crate::{game::Rulebook, rules::defs::ThemeColor, view::system_order::ViewSystems};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, light_buttons.in_set(ViewSystems::Draw));
}

/// On a button that lights up under the pointer.
#[derive(Component, Default)]
#[require(Hovered)]
pub(crate) struct Hoverable;

/// On a panel over the world, so that a click on it is not taken as a click on the square beneath.
#[derive(Component)]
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
