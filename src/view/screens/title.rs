//! The title screen: a menu, over the Hall. `menus/title.rs` has its rows.

use bevy::prelude::*;

use crate::view::{intent::Dialog, screen::Screen, state::DialogStack, system_order::ViewSystems};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), open_menu).add_systems(
        Update,
        enter_the_hall.run_if(in_state(Screen::Title)).after(ViewSystems::Decide),
    );
}

/// A dialog that is open already, such as one about a save that cannot be continued, stays on top.
fn open_menu(mut dialogs: ResMut<DialogStack>) {
    dialogs.open_beneath_the_rest(Dialog::Title);
}

/// Closing the menu leaves the player in the Hall.
fn enter_the_hall(dialogs: Res<DialogStack>, mut next: ResMut<NextState<Screen>>) {
    if dialogs.top().is_none() {
        next.set(Screen::Play);
    }
}
