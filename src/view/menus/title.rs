//! The menus between games: the title, the roles, the saves, and the one that Esc opens.

use std::path::{Path, PathBuf};

use super::menu::{Menu, MenuRow};
use crate::{
    game::{perception::Perception, storage::Storage},
    rules::{
        Rules,
        defs::ThemeColor,
        text::{Named, capitalised},
    },
    view::intent::{Dialog, GoTo, Intent, PackCommand},
};

fn open(label: &str, key: char, dialog: Dialog) -> MenuRow {
    MenuRow::new(label).key(key).does(Intent::Open(dialog))
}

fn go(label: &str, key: char, go: GoTo) -> MenuRow {
    MenuRow::new(label).key(key).does(Intent::Go(go))
}

fn options() -> [MenuRow; 2] {
    [
        MenuRow::new("Mods").key('m').does(Intent::Packs(PackCommand::Browse)),
        open("Settings", 's', Dialog::Settings),
    ]
}

pub(super) fn title(home: Option<&Storage>) -> Menu {
    let saves = home.map(Storage::saves).unwrap_or_default();
    let mut rows =
        vec![MenuRow::new("Enter the Hall").key('h').detail("a sandbox").does(Intent::Back)];
    rows.extend(saves.first().map(|newest| {
        go("Continue your Descent", 'c', GoTo::Continue(newest.clone())).color(ThemeColor::Gold)
    }));
    rows.extend((saves.len() > 1).then(|| open("Saved Descents…", 'l', Dialog::Saves)));
    rows.extend([
        go("Descend", 'd', GoTo::Descend(None)).detail("a game to win"),
        open("Descend as…", 'r', Dialog::Roles),
        MenuRow::new("Watch the Gallery").key('g').does(Intent::Go(GoTo::Gallery)),
    ]);
    rows.extend(options().into_iter().chain([go("Quit", 'q', GoTo::Quit)]));
    let menu = Menu::new("Scrywell", rows)
        .note("Fountains, crystal balls, and the exact odds of what they will do to you.");
    Menu { has_logo: true, ..menu }
}

pub(super) fn pause(shown: &Perception) -> Menu {
    let [title, quit] = if shown.floor.is_some() {
        ["Save, and go to the title", "Save and quit"]
    } else {
        ["Go to the title", "Quit"]
    };
    let rows = [
        MenuRow::new("Resume").key('r').does(Intent::Back),
        open("How to play", '?', Dialog::Help),
    ];
    Menu::new(
        "Menu",
        rows.into_iter()
            .chain(options())
            .chain([go(title, 't', GoTo::Title), go(quit, 'q', GoTo::Quit)]),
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
        MenuRow::new(&def.name)
            .icon(def.sprite)
            .detail(traits.join(" · "))
            .does(Intent::Go(GoTo::Descend(Some(def.id))))
    });
    let kit = rules.roles.values().nth(cursor).into_iter().flat_map(|def| &def.kit);
    let kit: Vec<_> = kit.filter_map(|setting| Some(setting.split_once('=')?.1)).collect();
    Menu {
        footer: vec![format!("Begins with: {}.", kit.join(", "))],
        ..Menu::new("Descend as whom?", rows).wide()
    }
}

/// The rows of the menu of saved games. Reading a save is slow, so each is read only once its page is shown.
pub(super) struct SaveList(Vec<(PathBuf, Option<String>)>);

impl SaveList {
    pub(crate) fn of(home: Option<&Storage>) -> Self {
        Self(home.into_iter().flat_map(Storage::saves).map(|path| (path, None)).collect())
    }

    pub(crate) fn menu(&mut self, rules: &Rules, cursor: usize, room: f32) -> Menu {
        let menu = Menu { room, ..Menu::new("Saved Descents, the last played first", []).wide() };
        for (path, summary) in
            self.0.iter_mut().skip(cursor / menu.page() * menu.page()).take(menu.page())
        {
            summary.get_or_insert_with(|| {
                Storage::read_save(path).map_or_else(
                    |_| "One that cannot be read".to_owned(),
                    |save| save.summary(rules),
                )
            });
        }
        let rows = self.0.iter().map(|(path, summary)| {
            MenuRow::new(summary.as_deref().unwrap_or_default())
                .detail(path.file_name().unwrap_or_default().to_string_lossy())
                .does(Intent::Go(GoTo::Continue(path.clone())))
        });
        Menu { rows: rows.collect(), ..menu }
    }
}

pub(super) fn in_use(save: &Path) -> Menu {
    let rows = [
        go("Try again", 't', GoTo::Continue(save.to_owned())).detail("once that window is closed"),
        go("Begin another Descent", 'd', GoTo::Descend(None)),
        open("Saved Descents…", 'l', Dialog::Saves),
        go("Quit", 'q', GoTo::Quit),
    ];
    let name = save.file_name().unwrap_or_default().to_string_lossy();
    Menu::new("That Descent is open in another window", rows)
        .note(format!("Another running copy of the game is playing {name}."))
        .wide()
}

pub(super) fn notice(text: &str) -> Menu {
    Menu::new("That cannot be done", [MenuRow::new("Back").does(Intent::Back)]).note(text).wide()
}

pub(super) fn unsaved(cause: &str, onward: &GoTo) -> Menu {
    let rows = [
        go("Try again", 't', onward.clone()),
        MenuRow::new("Leave, and lose what could not be written")
            .key('l')
            .does(Intent::GoUnsaved(onward.clone())),
    ];
    Menu::new("A file could not be written", rows).note(capitalised(cause)).wide()
}
