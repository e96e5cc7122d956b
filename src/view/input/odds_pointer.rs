//! Pointing at the odds: a mouse hovers over a row to read it, and a finger rests on it.

use bevy::prelude::*;

use crate::view::{
    hud::InterfaceRoot,
    state::{OddsCursor, OddsPart},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|added: On<Add, InterfaceRoot>, mut commands: Commands| {
        commands.entity(added.entity).observe(on_move).observe(on_press);
    })
    .add_systems(PreUpdate, on_leaving_the_window.run_if(on_message::<CursorLeft>));
}

/// The nearest `T` on a node or its ancestors.
fn inherited<'a, T: Component>(
    node: Entity,
    parents: &Query<&ChildOf>,
    found: &'a Query<&T>,
) -> Option<&'a T> {
    [node].into_iter().chain(parents.iter_ancestors(node)).find_map(|it| found.get(it).ok())
}

fn on_move(
    moved: On<Pointer<Move>>,
    parents: Query<&ChildOf>,
    parts: Query<&OddsPart>,
    mut cursor: ResMut<OddsCursor>,
) {
    let on = inherited(moved.original_event_target(), &parents, &parts).copied();
    // A mouse that is only nudged elsewhere leaves the keyboard's cursor alone.
    if on != cursor.on && (on.is_some() || !cursor.is_keyed) {
        *cursor = OddsCursor { on, ..default() };
    }
}

fn on_press(
    press: On<Pointer<Press>>,
    parents: Query<&ChildOf>,
    parts: Query<&OddsPart>,
    mut cursor: ResMut<OddsCursor>,
) {
    if press.pointer_id.is_touch() {
        let on = inherited(press.original_event_target(), &parents, &parts).copied();
        *cursor = OddsCursor { on, ..default() };
    }
}

fn on_leaving_the_window(mut cursor: ResMut<OddsCursor>) {
    if !cursor.is_keyed {
        cursor.set_if_neq(default());
    }
}
