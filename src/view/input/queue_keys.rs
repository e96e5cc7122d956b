//! Queues key presses.

use bevy::{
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    prelude::*,
};

use super::{
    key_meanings::direction_of,
    keyboard::Modifiers,
    press_queue::{PressQueue, QueuedPress},
    typing::Typing,
};
use crate::{
    game::Rulebook,
    view::{
        playback::{Playback, STEP_SECONDS},
        settings::Settings,
        state::DialogStack,
    },
};

pub(super) fn queue_key_presses(
    time: Res<Time<Real>>,
    playback: Res<Playback>,
    dialogs: Res<DialogStack>,
    (rules, settings): (Res<Rulebook>, Res<Settings>),
    mut keys: MessageReader<KeyboardInput>,
    mut focus_losses: MessageReader<KeyboardFocusLost>,
    mut held: ResMut<ButtonInput<Key>>,
    mut presses: ResMut<PressQueue>,
    mut typing: Typing,
    (mut modifiers, mut last_press): (Local<Modifiers>, Local<f64>),
) {
    let read = |input: &KeyboardInput| Some((modifiers.read(input, time.elapsed())?, input.repeat));
    let pressed: Vec<_> = keys.read().filter_map(read).collect();
    if focus_losses.read().count() > 0 {
        *modifiers = default();
    }
    // The text field goes by these.
    modifiers.stuck(time.elapsed()).for_each(|key| held.release(key));
    if typing.keeps(pressed.iter().map(|(press, _)| press)) {
        return;
    }
    for (press, is_a_repeat) in pressed {
        // Only movement repeats, and never faster than it can be shown.
        let moves = match dialogs.top() {
            Some(_) => matches!(
                press.key,
                Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight | Key::Backspace
            ),
            None => direction_of(&press, settings.keymap(&rules)).is_some(),
        };
        let ready = presses.0.is_empty()
            && !playback.is_busy()
            && time.elapsed_secs_f64() - *last_press >= f64::from(STEP_SECONDS) * 0.8;
        if !is_a_repeat || moves && ready {
            *last_press = time.elapsed_secs_f64();
            presses.0.push_back(QueuedPress::Key(press));
        }
    }
}
