//! The menus between games: the title, the roles, the saves, and the one that Esc opens.

use std::{fs, path::PathBuf};

use super::{Dialog, Menu, menu::Row};
use crate::{
    game::{Home, Perception, Save, SaveError},
    rules::{Rules, engine::Shade, words::capitalised},
    view::{Go, gallery::Remote, input::Intent, reload::Choice},
};

/// Older saves stay in their folder.
const MAX_SAVES_LISTED: usize = 30;

fn open(label: &str, key: char, dialog: Dialog) -> Row {
    Row::new(label).key(key).does(Intent::Open(dialog))
}

fn go(label: &str, key: char, go: Go) -> Row {
    Row::new(label).key(key).does(Intent::Go(go))
}

fn options() -> [Row; 2] {
    [
        Row::new("Mods").key('m').does(Intent::Mods(Choice::Browse)),
        open("Settings", 's', Dialog::Settings),
    ]
}

pub(super) fn title(home: Option<&Home>) -> Menu {
    let saves = home.map(Home::saves).unwrap_or_default();
    let mut rows = vec![Row::new("Enter the Hall").key('h').detail("a sandbox").does(Intent::Back)];
    rows.extend(saves.first().map(|newest| {
        go("Continue your Descent", 'c', Go::Continue(newest.clone())).shade(Shade::Gold)
    }));
    rows.extend((saves.len() > 1).then(|| open("Saved Descents…", 'l', Dialog::Saves)));
    rows.extend([
        go("Descend", 'd', Go::Descend(None)).detail("a game to win"),
        open("Descend as…", 'r', Dialog::Roles),
        Row::new("Watch the Gallery").key('g').does(Intent::Remote(Remote::Open)),
    ]);
    rows.extend(options().into_iter().chain([go("Quit", 'q', Go::Away)]));
    let menu = Menu::new("Scrywell", rows)
        .note("Fountains, crystal balls, and the exact odds of what they will do to you.");
    Menu { grand: true, ..menu }
}

pub(super) fn pause(shown: &Perception) -> Menu {
    let [title, quit] = if shown.floor.is_some() {
        ["Save, and go to the title", "Save and quit"]
    } else {
        ["Go to the title", "Quit"]
    };
    let rows =
        [Row::new("Resume").key('r').does(Intent::Back), open("How to play", '?', Dialog::Help)];
    Menu::new(
        "Menu",
        rows.into_iter()
            .chain(options())
            .chain([go(title, 't', Go::Title), go(quit, 'q', Go::Away)]),
    )
}

pub(super) fn roles(rules: &Rules, cursor: usize) -> Menu {
    let rows = rules.roles.values().map(|def| {
        let gifts = def
            .intrinsics
            .iter()
            .filter(|(_, level)| **level <= 1)
            .map(|(&id, _)| &*rules.intrinsics[id].name);
        let traits: Vec<_> =
            gifts.chain([&*capitalised(def.alignment.name())]).map(str::to_owned).collect();
        Row::new(&def.name)
            .icon(def.sprite)
            .detail(traits.join(" · "))
            .does(Intent::Go(Go::Descend(Some(def.id))))
    });
    let kit = rules.roles.values().nth(cursor).into_iter().flat_map(|def| &def.kit);
    let kit: Vec<_> = kit.filter_map(|setting| Some(setting.split_once('=')?.1)).collect();
    Menu {
        footer: vec![format!("Begins with: {}.", kit.join(", "))],
        ..Menu::new("Descend as whom?", rows).wide()
    }
}

/// Each save with a line about it. Reading them all is slow, so the caller keeps this.
pub(super) fn list_saves(rules: &Rules, home: Option<&Home>) -> Vec<(PathBuf, String)> {
    let describe = |path: PathBuf| {
        let save = fs::read(&path).map_err(SaveError::from).and_then(|bytes| Save::read(&bytes));
        (
            path,
            save.map_or_else(|_| "One that cannot be read".to_owned(), |save| save.summary(rules)),
        )
    };
    home.into_iter().flat_map(Home::saves).take(MAX_SAVES_LISTED).map(describe).collect()
}

pub(super) fn saves(listed: &[(PathBuf, String)]) -> Menu {
    let rows = listed.iter().map(|(path, summary)| {
        Row::new(summary)
            .detail(path.file_name().unwrap_or_default().to_string_lossy())
            .does(Intent::Go(Go::Continue(path.clone())))
    });
    Menu::new("Saved Descents, newest first", rows).wide()
}

pub(super) fn notice(text: &str) -> Menu {
    Menu::new("That cannot be done", [Row::new("Back").does(Intent::Back)]).note(text).wide()
}

pub(super) fn unsaved(cause: &str, onward: &Go) -> Menu {
    let rows = [
        go("Try again", 't', onward.clone()),
        Row::new("Leave, and lose what came after the last save")
            .key('l')
            .does(Intent::GoUnsaved(onward.clone())),
    ];
    Menu::new("The game could not be saved", rows).note(capitalised(cause)).wide()
}
