//! What a key means, by what is open when it is pressed.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use super::{Intent, Press, Presses};
use crate::{
    game::{Direction, PlayerAction},
    view::{
        Seat,
        dialog::{Dialog, Dialogs, Menu},
        playback::{Playback, STEP_SECONDS},
        reload::Choice,
        settings::Settings,
    },
};

/// A key that a command can be on, as it is written.
fn name(input: &KeyboardInput) -> Option<String> {
    match &input.logical_key {
        Key::Character(typed) => Some(typed.to_string()),
        Key::Space => Some("Space".to_owned()),
        Key::Tab => Some("Tab".to_owned()),
        _ => None,
    }
}

/// The character typed; on a non-Latin layout, the letter that the key has on a US one.
fn character(input: &KeyboardInput) -> Option<String> {
    let Key::Character(typed) = &input.logical_key else { return None };
    let positional = || Some(format!("{:?}", input.key_code).strip_prefix("Key")?.to_lowercase());
    Some(typed.to_string()).filter(|typed| typed.is_ascii()).or_else(positional)
}

fn command(input: &KeyboardInput, settings: &Settings) -> Option<Intent> {
    settings
        .meaning_of(&name(input)?)
        .or_else(|| settings.meaning_of(&character(input)?.to_lowercase()))
}

fn direction(input: &KeyboardInput, settings: &Settings) -> Option<Direction> {
    use {Direction::*, KeyCode::*};
    let keys = [
        (North, Numpad8, Key::ArrowUp),
        (South, Numpad2, Key::ArrowDown),
        (West, Numpad4, Key::ArrowLeft),
        (East, Numpad6, Key::ArrowRight),
        (NorthWest, Numpad7, Key::Home),
        (NorthEast, Numpad9, Key::PageUp),
        (SouthWest, Numpad1, Key::End),
        (SouthEast, Numpad3, Key::PageDown),
    ];
    let fixed = keys
        .into_iter()
        .find(|(_, numpad, named)| input.key_code == *numpad || input.logical_key == *named);
    match (fixed, command(input, settings)) {
        (Some((direction, ..)), _) | (_, Some(Intent::Step(direction))) => Some(direction),
        _ => None,
    }
}

pub(super) fn listen(
    time: Res<Time<Real>>,
    playback: Res<Playback>,
    dialogs: Res<Dialogs>,
    settings: Res<Settings>,
    held: Res<ButtonInput<KeyCode>>,
    mut keys: MessageReader<KeyboardInput>,
    mut presses: ResMut<Presses>,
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
    for input in keys.read().filter(|input| input.state.is_pressed() && !chord) {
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
            None => direction(input, &settings).is_some(),
        };
        let ready = presses.0.is_empty()
            && !playback.is_busy()
            && time.elapsed_secs_f64() - *last_press >= f64::from(STEP_SECONDS) * 0.8;
        if !modifier && (!input.repeat || moves && ready) {
            *last_press = time.elapsed_secs_f64();
            presses.0.push_back(Press::Key(input.clone()));
        }
    }
}

pub(super) fn anywhere(input: &KeyboardInput) -> Option<Intent> {
    match input.logical_key {
        Key::F5 => Some(Intent::Mods(Choice::Reload)),
        Key::F6 => Some(Intent::TurnOdds(1)),
        Key::F8 => Some(Intent::MoreFaults),
        _ => None,
    }
}

pub(super) fn in_the_open(input: &KeyboardInput, settings: &Settings) -> Option<Intent> {
    match input.logical_key {
        _ if let Some(direction) = direction(input, settings) => Some(Intent::Step(direction)),
        _ if input.key_code == KeyCode::Numpad5 => Some(Intent::Act(PlayerAction::Wait)),
        Key::Escape => Some(Intent::Back),
        Key::Enter => Some(Intent::Choose),
        Key::F1 => Some(Intent::Open(Dialog::Help)),
        _ => command(input, settings),
    }
}

pub(super) fn while_watching(input: &KeyboardInput, seat: &Seat) -> Option<Intent> {
    let key = match input.logical_key {
        Key::Space => "Space".to_owned(),
        Key::ArrowLeft => "←".to_owned(),
        Key::ArrowRight | Key::Enter => "→".to_owned(),
        Key::Escape => "Esc".to_owned(),
        _ => character(input)?.to_lowercase(),
    };
    seat.remote().into_iter().find(|(written, ..)| *written == key).map(|(_, intent, _)| intent)
}

pub(super) fn in_a_menu(
    input: &KeyboardInput,
    menu: &Menu,
    cursor: usize,
    settings: &Settings,
) -> Option<Intent> {
    if let Some((id, key)) = menu.rebinds.zip(name(input)) {
        return Some(Intent::Prefer(settings.with(|it| it.rebind(id, &key))));
    }
    match (&input.logical_key, &menu.typed) {
        (Key::Escape, _) => return Some(Intent::Back),
        (Key::Enter, _) | (Key::Space, None) => return Some(Intent::Choose),
        (Key::PageUp, _) => return Some(Intent::Cursor(-(menu.page() as isize))),
        (Key::PageDown, _) => return Some(Intent::Cursor(menu.page() as isize)),
        (Key::Backspace, Some(_)) => return Some(Intent::Erase),
        (Key::Tab, Some(_)) => {
            return menu.rows.get(cursor).map(|row| Intent::Retype(row.label.clone()));
        }
        (Key::Space, Some(_)) => return Some(Intent::Type(" ".to_owned())),
        (Key::Character(text), Some(_)) => return Some(Intent::Type(text.to_string())),
        _ => {}
    }
    let typed = character(input).and_then(|typed| typed.chars().next());
    if let Some(row) = menu.rows.iter().position(|row| row.key.is_some() && row.key == typed) {
        return Some(Intent::ChooseRow(row));
    }
    if let Some(intent) = typed.zip(menu.on_symbol.as_ref()).map(|(symbol, intent)| intent(symbol))
    {
        return Some(intent);
    }
    if let Some(aim) = &menu.on_direction {
        return direction(input, settings).map(aim);
    }
    match direction(input, settings)?.offset().into() {
        (0, by) => Some(Intent::Cursor(by as isize)),
        (by, 0) => Some(Intent::Adjust(by as isize)),
        _ => None,
    }
}
