//! What a key means, by what is open when it is pressed.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use crate::{
    game::{Direction, PlayerAction},
    view::{
        intent::{Dialog, Intent, PackCommand},
        menus::Menu,
        screen::Screen,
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

pub(super) fn direction_of(input: &KeyboardInput, settings: &Settings) -> Option<Direction> {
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

pub(super) fn anywhere(input: &KeyboardInput) -> Option<Intent> {
    match input.logical_key {
        Key::F5 => Some(Intent::Packs(PackCommand::Reload)),
        Key::F6 => Some(Intent::TurnOdds(1)),
        Key::F8 => Some(Intent::MoreFaults),
        _ => None,
    }
}

pub(super) fn in_the_open(input: &KeyboardInput, settings: &Settings) -> Option<Intent> {
    match input.logical_key {
        _ if let Some(direction) = direction_of(input, settings) => Some(Intent::Step(direction)),
        _ if input.key_code == KeyCode::Numpad5 => Some(Intent::Act(PlayerAction::Wait)),
        Key::Escape => Some(Intent::Back),
        Key::Enter => Some(Intent::Choose),
        Key::F1 => Some(Intent::Open(Dialog::Help)),
        _ => command(input, settings),
    }
}

pub(super) fn while_watching(input: &KeyboardInput, screen: Screen) -> Option<Intent> {
    let key = match input.logical_key {
        Key::Space => "Space".to_owned(),
        Key::ArrowLeft => "←".to_owned(),
        Key::ArrowRight | Key::Enter => "→".to_owned(),
        Key::Escape => "Esc".to_owned(),
        _ => character(input)?.to_lowercase(),
    };
    screen.viewer_keys().into_iter().find(|it| it.key == key).map(|it| it.intent)
}

pub(super) fn in_a_menu(
    input: &KeyboardInput,
    menu: &Menu,
    cursor: usize,
    settings: &Settings,
) -> Option<Intent> {
    if let Some((id, key)) = menu.rebinds.zip(name(input)) {
        return Some(Intent::ChangeSettings(settings.with(|it| it.rebind(id, &key))));
    }
    match &input.logical_key {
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
    let typed = character(input).and_then(|typed| typed.chars().next());
    if let Some(row) = menu.rows.iter().position(|row| row.key.is_some() && row.key == typed) {
        return Some(Intent::ChooseRow(row));
    }
    if let Some(intent) = typed.zip(menu.on_symbol.as_ref()).map(|(symbol, intent)| intent(symbol))
    {
        return Some(intent);
    }
    if let Some(aim) = &menu.on_direction {
        return direction_of(input, settings).map(aim);
    }
    match direction_of(input, settings)?.offset().into() {
        (0, by) => Some(Intent::Cursor(by as isize * menu.columns() as isize)),
        (by, 0) if menu.columns() > 1 => Some(Intent::Cursor(by as isize)),
        (by, 0) => Some(Intent::Adjust(by as isize)),
        _ => None,
    }
}
