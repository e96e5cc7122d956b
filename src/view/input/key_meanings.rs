//! What a key means, by what is open when it is pressed.

use bevy::{input::keyboard::Key, prelude::*};

use super::keyboard::KeyPress;
use crate::{
    game::{Direction, PlayerAction},
    view::{
        intent::{Dialog, Intent, Keymap, PackCommand},
        menus::Menu,
        screen::Screen,
    },
};

/// A key that a command can be on, as it is written.
fn name(input: &KeyPress) -> Option<String> {
    match &input.key {
        Key::Character(typed) if typed.chars().all(|it| it.is_ascii_alphabetic()) => {
            input.ascii.map(String::from)
        }
        Key::Character(typed) => Some(typed.to_string()),
        Key::Space => Some("Space".to_owned()),
        Key::Tab => Some("Tab".to_owned()),
        _ => None,
    }
}

fn command(input: &KeyPress, keymap: Keymap) -> Option<Intent> {
    let by_its_ascii = |typed: char| keymap.meaning_of(&typed.to_string());
    // A command may have been put on any character.
    let as_typed = name(input).and_then(|name| keymap.meaning_of(&name));
    as_typed
        .or_else(|| by_its_ascii(input.ascii?))
        .or_else(|| by_its_ascii(input.ascii?.to_ascii_lowercase()))
}

pub(super) fn direction_of(input: &KeyPress, keymap: Keymap) -> Option<Direction> {
    use Direction::*;
    use KeyCode::*;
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
    let fixed =
        keys.into_iter().find(|(_, numpad, named)| input.code == *numpad || input.key == *named);
    match (fixed, command(input, keymap)) {
        (Some((direction, ..)), _) | (_, Some(Intent::Step(direction))) => Some(direction),
        _ => None,
    }
}

pub(super) fn anywhere(input: &KeyPress) -> Option<Intent> {
    match input.key {
        Key::F5 => Some(Intent::Packs(PackCommand::Reload)),
        Key::F6 => Some(Intent::TurnOdds(1)),
        Key::F8 => Some(Intent::MoreFaults),
        _ => None,
    }
}

/// The mute key holds on every screen and in every menu, unless that takes any letter.
pub(super) fn mute(input: &KeyPress, menu: Option<&Menu>, keymap: Keymap) -> Option<Intent> {
    let has_its_own_use = |menu: &Menu| {
        menu.rebinds.is_some()
            || menu.on_symbol.is_some()
            || matches!(input.key, Key::Space | Key::Tab)
            || menu.rows.iter().any(|row| row.key.is_some() && row.key == input.ascii)
    };
    command(input, keymap)
        .filter(|it| *it == Intent::ToggleMute && !menu.is_some_and(has_its_own_use))
}

pub(super) fn in_the_open(input: &KeyPress, keymap: Keymap) -> Option<Intent> {
    match input.key {
        _ if let Some(direction) = direction_of(input, keymap) => Some(Intent::Step(direction)),
        _ if input.code == KeyCode::Numpad5 => Some(Intent::Act(PlayerAction::Wait)),
        Key::Escape => Some(Intent::Back),
        Key::Enter => Some(Intent::Choose),
        Key::F1 => Some(Intent::Open(Dialog::Help)),
        _ => command(input, keymap),
    }
}

pub(super) fn while_watching(input: &KeyPress, screen: Screen) -> Option<Intent> {
    let key = match input.key {
        Key::Space => "Space".to_owned(),
        Key::ArrowLeft => "←".to_owned(),
        Key::ArrowRight | Key::Enter => "→".to_owned(),
        Key::Escape => "Esc".to_owned(),
        _ => input.ascii?.to_ascii_lowercase().to_string(),
    };
    screen.viewer_keys().into_iter().find(|it| it.key == key).map(|it| it.intent)
}

pub(super) fn in_a_menu(
    input: &KeyPress,
    menu: &Menu,
    cursor: usize,
    keymap: Keymap,
) -> Option<Intent> {
    if let Some((id, key)) = menu.rebinds.as_deref().zip(name(input)) {
        return Some(Intent::ChangeSettings(keymap.rebound(id, &key)));
    }
    match &input.key {
        Key::Escape => return Some(Intent::Back),
        Key::Enter | Key::Space => return Some(Intent::Choose),
        Key::PageUp => return Some(Intent::Cursor(-(menu.page() as isize))),
        Key::PageDown => return Some(Intent::Cursor(menu.page() as isize)),
        Key::Tab if menu.takes_text => {
            return menu.rows.get(cursor).map(|row| Intent::Retype(row.label.clone()));
        }
        Key::Tab => {
            let now = menu.tabs.iter().position(|tab| tab.is_current)?;
            return Some(Intent::Swap(menu.tabs[(now + 1) % menu.tabs.len()].dialog.clone()));
        }
        _ => {}
    }
    let tells_cases_apart = menu.on_symbol.is_some()
        || menu.rows.iter().any(|row| row.key.is_some_and(char::is_uppercase));
    let typed =
        input.ascii.map(|typed| if tells_cases_apart { typed } else { typed.to_ascii_lowercase() });
    if let Some(row) = menu.rows.iter().position(|row| row.key.is_some() && row.key == typed) {
        return Some(Intent::ChooseRow(row));
    }
    if let Some(intent) = typed.zip(menu.on_symbol.as_ref()).map(|(symbol, intent)| intent(symbol))
    {
        return Some(intent);
    }
    if let Some(aim) = &menu.on_direction {
        return direction_of(input, keymap).map(aim);
    }
    match direction_of(input, keymap)?.offset().into() {
        (0, by) => Some(Intent::Cursor(by as isize * menu.columns() as isize)),
        (by, 0) if menu.columns() > 1 => Some(Intent::Cursor(by as isize)),
        (by, 0) => Some(Intent::Adjust(by as isize)),
        _ => None,
    }
}
