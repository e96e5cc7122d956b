//! Queues key presses.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use super::{
    key_meanings::direction_of,
    press_queue::{PressQueue, QueuedPress},
    typing::Typing,
};
use crate::view::{
    playback::{Playback, STEP_SECONDS},
    settings::Settings,
    state::DialogStack,
};

pub(super) fn queue_key_presses(
    time: Res<Time<Real>>,
    playback: Res<Playback>,
    dialogs: Res<DialogStack>,
    settings: Res<Settings>,
    held: Res<ButtonInput<KeyCode>>,
    mut keys: MessageReader<KeyboardInput>,
    mut presses: ResMut<PressQueue>,
    mut typing: Typing,
    mut last_press: Local<f64>,
) {
    let chord = held.any_pressed([
        KeyCode::ControlLeft,
        KeyCode::ControlRight,
        KeyCode::SuperLeft,
        KeyCode::SuperRight,
    ]);
    // Windows reports AltGr, which types characters, as Ctrl with right Alt.
    let chord = chord && !held.pressed(KeyCode::AltRight);
    let pressed: Vec<_> = keys.read().filter(|input| input.state.is_pressed() && !chord).collect();
    if typing.keeps(&pressed) {
        return;
    }
    for input in pressed {
        let modifier = matches!(
            input.logical_key,
            Key::Shift
                | Key::Control
                | Key::Alt
                | Key::AltGraph
                | Key::Super
                | Key::CapsLock
                | Key::NumLock
        );
        // Only movement repeats, and never faster than it can be shown.
        let moves = match dialogs.top() {
            Some(_) => matches!(
                input.logical_key,
                Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight | Key::Backspace
            ),
            None => direction_of(input, &settings).is_some(),
        };
        let ready = presses.0.is_empty()
            && !playback.is_busy()
            && time.elapsed_secs_f64() - *last_press >= f64::from(STEP_SECONDS) * 0.8;
        if !modifier && (!input.repeat || moves && ready) {
            *last_press = time.elapsed_secs_f64();
            presses.0.push_back(QueuedPress::Key(input.clone()));
        }
    }
}
