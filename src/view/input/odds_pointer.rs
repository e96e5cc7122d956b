//! Pointing at the odds. A mouse hovers over a row to read it. A finger rests on it to read it, and taps to choose it.

use std::time::Duration;

use bevy::prelude::*;

use super::press_queue::{PressQueue, QueuedPress};
use crate::view::{
    hud::InterfaceRoot,
    intent::{HallCommand, Intent},
    state::{OddsCursor, OddsPart},
};

/// A finger that stays down for longer than this is reading.
const LONGEST_TAP: Duration = Duration::from_millis(400);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Touch>()
        .add_observer(|added: On<Add, InterfaceRoot>, mut commands: Commands| {
            commands.entity(added.entity).observe(on_move).observe(on_press).observe(on_release);
        })
        .add_systems(PreUpdate, on_leaving_the_window.run_if(on_message::<CursorLeft>));
}

/// When a finger came down on a button that stages an outcome, and that button's intent.
#[derive(Resource, Default)]
struct Touch(Option<(Duration, Intent)>);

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
    time: Res<Time<Real>>,
    parents: Query<&ChildOf>,
    (parts, intents): (Query<&OddsPart>, Query<&Intent>),
    mut cursor: ResMut<OddsCursor>,
    mut touch: ResMut<Touch>,
) {
    if press.pointer_id.is_touch() {
        let node = press.original_event_target();
        *cursor = OddsCursor { on: inherited(node, &parents, &parts).copied(), ..default() };
        let stages = |intent: &&Intent| matches!(intent, Intent::Hall(HallCommand::Stage(..)));
        touch.0 = inherited(node, &parents, &intents)
            .filter(stages)
            .map(|it| (time.elapsed(), it.clone()));
    }
}

fn on_release(
    release: On<Pointer<Release>>,
    time: Res<Time<Real>>,
    parents: Query<&ChildOf>,
    intents: Query<&Intent>,
    mut touch: ResMut<Touch>,
    mut presses: ResMut<PressQueue>,
) {
    let under = inherited(release.original_event_target(), &parents, &intents);
    let tap = touch
        .0
        .take()
        .filter(|(since, it)| time.elapsed() - *since <= LONGEST_TAP && under == Some(it));
    presses.0.extend(tap.map(|(_, intent)| QueuedPress::Click(intent.into())));
}

fn on_leaving_the_window(mut cursor: ResMut<OddsCursor>) {
    if !cursor.is_keyed {
        cursor.set_if_neq(default());
    }
}
