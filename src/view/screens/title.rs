//! The title screen: a menu, over the Hall. `menus/title.rs` has its rows.

use bevy::{prelude::*, window::WindowEvent};

use crate::view::{
    intent::{Dialog, GoTo, ScreenChange},
    screen::{IdleReel, Screen},
    state::DialogStack,
    system_order::ViewSystems,
};

/// How long the title waits, untouched, before it plays the Gallery's reel.
const IDLE_SECONDS: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), open_menu).add_systems(
        Update,
        (enter_the_hall, play_the_reel_when_idle)
            .run_if(in_state(Screen::Title))
            .after(ViewSystems::Decide),
    );
    let is_stirred = on_message::<CursorMoved>.and_then(resource_exists::<IdleReel>);
    app.add_systems(Update, end_the_idle_reel.run_if(is_stirred));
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

/// A window in the background stays on the title, which costs less to draw.
fn play_the_reel_when_idle(
    time: Res<Time<Real>>,
    (screen, dialogs): (Res<State<Screen>>, Res<DialogStack>),
    window: Single<&Window>,
    mut events: MessageReader<WindowEvent>,
    mut idle_seconds: Local<f32>,
    mut changes: MessageWriter<ScreenChange>,
) {
    let is_input = |event: &&WindowEvent| {
        use WindowEvent::*;
        matches!(
            event,
            KeyboardInput(_) | CursorMoved(_) | MouseButtonInput(_) | MouseWheel(_) | TouchInput(_)
        )
    };
    let is_idle = events.read().filter(is_input).count() == 0
        && window.focused
        && !screen.is_changed()
        && dialogs.top() == Some(&Dialog::Title);
    *idle_seconds = if is_idle { *idle_seconds + time.delta_secs() } else { 0.0 };
    if *idle_seconds > IDLE_SECONDS {
        *idle_seconds = 0.0;
        changes.write(ScreenChange { to: GoTo::IdleReel, must_save: false });
    }
}

/// The menu is back before the pointer gets to it, so that no click is lost.
fn end_the_idle_reel(mut changes: MessageWriter<ScreenChange>) {
    changes.write(ScreenChange { to: GoTo::Title, must_save: false });
}
