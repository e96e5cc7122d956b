//! What each key means. Commands go by character, so that they hold on any layout.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use super::{Intent, Press, Presses};
use crate::{
    game::{Direction, PlayerAction},
    rules::Verb,
    view::{
        Playback,
        dialog::{Dialog, Dialogs, Menu},
        gallery::Remote,
        playback::STEP_SECONDS,
        reload::Choice,
    },
};

/// The key as it is written, its meaning, and how the help puts it.
fn commands() -> [(&'static str, Intent, &'static str); 18] {
    let using = |verb| Intent::Open(Dialog::Use(verb));
    [
        ("q", Intent::Quaff, "Quaff from the fountain beside you, or else a potion"),
        ("d", Intent::Dip, "Dip an item in the fountain"),
        ("a", using(Verb::Apply), "Apply a tool, or gaze into a crystal ball"),
        ("e", using(Verb::Eat), "Eat"),
        ("r", using(Verb::Read), "Read"),
        ("z", using(Verb::Zap), "Zap a wand"),
        ("t", Intent::Act(PlayerAction::Sit), "Sit on the throne beside you"),
        ("p", Intent::Open(Dialog::Powers), "Powers: pray, donate, jump, teleport, invoke"),
        (
            "o",
            Intent::Open(Dialog::Intrinsics),
            "Intrinsics: what each does, and every way to get it",
        ),
        ("i", Intent::Open(Dialog::Pack), "Open the pack, to wield, wear, use or drop"),
        ("g", Intent::Act(PlayerAction::PickUp), "Take what is underfoot (also ,)"),
        ("s", Intent::Act(PlayerAction::Wait), "Wait a turn and search (also . and numpad 5)"),
        ("x", Intent::Look, "Look around"),
        ("Tab", Intent::SwitchOdds, "Switch the odds between quaffing, dipping, gazing and eating"),
        (
            "c",
            Intent::Open(Dialog::Controls),
            "Controls: set the situation, get items, force outcomes",
        ),
        ("m", Intent::Open(Dialog::History), "Read earlier messages"),
        ("F5", Intent::Mods(Choice::Reload), "Reload the rules; saving a file does that too"),
        ("?", Intent::Open(Dialog::Help), "This help"),
    ]
}

pub(in crate::view) fn help() -> impl Iterator<Item = (&'static str, Intent, &'static str)> {
    commands().into_iter()
}

pub(in crate::view) fn key_for(intent: &Intent) -> &'static str {
    match intent {
        Intent::Back => "Esc",
        Intent::Choose => "Enter",
        Intent::Cursor(by) => {
            if *by < 0 {
                "↑"
            } else {
                "↓"
            }
        }
        Intent::Adjust(by) => {
            if *by < 0 {
                "←"
            } else {
                "→"
            }
        }
        _ => commands()
            .into_iter()
            .chain(remote())
            .find(|(_, meant, _)| meant == intent)
            .map_or("", |(key, ..)| key),
    }
}

/// The character typed; on a non-Latin layout, the letter that the key has on a US one.
fn character(input: &KeyboardInput) -> Option<String> {
    let Key::Character(typed) = &input.logical_key else { return None };
    let positional = || Some(format!("{:?}", input.key_code).strip_prefix("Key")?.to_lowercase());
    Some(typed.to_string()).filter(|typed| typed.is_ascii()).or_else(positional)
}

fn direction(input: &KeyboardInput) -> Option<Direction> {
    use {Direction::*, KeyCode::*};
    let keys = [
        (North, Numpad8, Key::ArrowUp, "k"),
        (South, Numpad2, Key::ArrowDown, "j"),
        (West, Numpad4, Key::ArrowLeft, "h"),
        (East, Numpad6, Key::ArrowRight, "l"),
        (NorthWest, Numpad7, Key::Home, "y"),
        (NorthEast, Numpad9, Key::PageUp, "u"),
        (SouthWest, Numpad1, Key::End, "b"),
        (SouthEast, Numpad3, Key::PageDown, "n"),
    ];
    let typed = character(input);
    let mut keys = keys.into_iter();
    keys.find(|(_, numpad, named, vi)| {
        input.key_code == *numpad || input.logical_key == *named || typed.as_deref() == Some(vi)
    })
    .map(|(direction, ..)| direction)
}

pub(super) fn listen(
    time: Res<Time<Real>>,
    playback: Res<Playback>,
    dialogs: Res<Dialogs>,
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
            None => direction(input).is_some(),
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
        Key::F8 => Some(Intent::MoreFaults),
        _ => None,
    }
}

pub(super) fn in_the_open(input: &KeyboardInput) -> Option<Intent> {
    if let Some(direction) = direction(input) {
        return Some(Intent::Step(direction));
    }
    let key = match (&input.logical_key, character(input).as_deref()) {
        (Key::Escape, _) => return Some(Intent::Back),
        (Key::Enter, _) => return Some(Intent::Choose),
        _ if input.key_code == KeyCode::Numpad5 => "s".to_owned(),
        (Key::Tab, _) => "Tab".to_owned(),
        (Key::F1, _) => "?".to_owned(),
        (_, Some(",")) => "g".to_owned(),
        (_, Some(".")) => "s".to_owned(),
        (_, typed) => typed?.to_lowercase(),
    };
    commands().into_iter().find(|(written, ..)| *written == key).map(|(_, intent, _)| intent)
}

/// The Gallery's keys, each with its meaning and its label.
pub(in crate::view) fn remote() -> [(&'static str, Intent, &'static str); 8] {
    [
        ("Space", Intent::Remote(Remote::Pause), "Pause"),
        (".", Intent::Remote(Remote::Step), "Step"),
        ("s", Intent::Remote(Remote::Slow), "Slow"),
        ("r", Intent::Remote(Remote::Skip(0)), "Replay"),
        ("←", Intent::Remote(Remote::Skip(-1)), "Back"),
        ("→", Intent::Remote(Remote::Skip(1)), "Next"),
        ("l", Intent::Open(Dialog::Scenes), "List"),
        ("Esc", Intent::Remote(Remote::Leave), "Title"),
    ]
}

pub(super) fn in_the_gallery(input: &KeyboardInput) -> Option<Intent> {
    let key = match input.logical_key {
        Key::Space => "Space".to_owned(),
        Key::ArrowLeft => "←".to_owned(),
        Key::ArrowRight | Key::Enter => "→".to_owned(),
        Key::Escape => "Esc".to_owned(),
        _ => character(input)?.to_lowercase(),
    };
    remote().into_iter().find(|(written, ..)| *written == key).map(|(_, intent, _)| intent)
}

pub(super) fn in_a_menu(input: &KeyboardInput, menu: &Menu, cursor: usize) -> Option<Intent> {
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
        return direction(input).map(aim);
    }
    match direction(input)?.offset().into() {
        (0, by) => Some(Intent::Cursor(by as isize)),
        (by, 0) => Some(Intent::Adjust(by as isize)),
        _ => None,
    }
}
