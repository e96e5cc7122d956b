//! The menus between games: the title, the saves, and the one that Esc opens.

use std::path::{Path, PathBuf};

use super::{
    menu::{Menu, MenuLayout, MenuRow},
    story::copy_seed,
};
use crate::{
    game::{perception::Perception, storage::Storage},
    platform::IS_A_DESKTOP,
    rules::{
        Rules,
        defs::{Label, ThemeColor},
        text::capitalised,
    },
    view::intent::{Dialog, GoTo, Intent, PackCommand, RecordsTab},
};

fn open(label: &str, key: char, dialog: Dialog) -> MenuRow {
    MenuRow::new(label).key(key).does(Intent::Open(dialog))
}

fn go(label: &str, key: char, go: GoTo) -> MenuRow {
    MenuRow::new(label).key(key).does(Intent::Go(go))
}

/// A page has no way to close itself.
fn quit(label: &str) -> Option<MenuRow> {
    IS_A_DESKTOP.then(|| go(label, 'q', GoTo::Quit))
}

fn options(rules: &Rules) -> [MenuRow; 2] {
    [
        MenuRow::new(rules.label(Label::Mods)).key('m').does(Intent::Packs(PackCommand::Browse)),
        open(rules.label(Label::Settings), 's', Dialog::Settings),
    ]
}

pub(super) fn title(rules: &Rules, home: Option<&Storage>) -> Menu {
    let saves = home.map(Storage::saves).unwrap_or_default();
    let mut rows = vec![
        MenuRow::new(rules.label(Label::EnterTheHall))
            .key('h')
            .detail(rules.label(Label::HallDetail))
            .does(Intent::Back),
    ];
    rows.extend(saves.first().map(|newest| {
        go(rules.label(Label::Continue), 'c', GoTo::Continue(newest.clone()))
            .color(ThemeColor::Gold)
    }));
    rows.extend((saves.len() > 1).then(|| open(rules.label(Label::OpenSaves), 'l', Dialog::Saves)));
    rows.extend([
        go(rules.label(Label::Descend), 'd', GoTo::Descend(None, None))
            .detail(rules.label(Label::DescendDetail)),
        open(rules.label(Label::OpenRoles), 'r', Dialog::Roles(None)),
        open(rules.label(Label::OpenRecords), 'a', Dialog::Records(RecordsTab::History)),
        MenuRow::new(rules.label(Label::WatchTheGallery)).key('g').does(Intent::Go(GoTo::Gallery)),
    ]);
    rows.extend(options(rules).into_iter().chain(quit(rules.label(Label::Quit))));
    Menu { layout: MenuLayout::OnThePainting, ..Menu::new("", rows) }
}

pub(super) fn pause(rules: &Rules, shown: &Perception) -> Menu {
    let [title, leave] = if shown.floor.is_some() {
        [rules.label(Label::SaveAndLeave), rules.label(Label::SaveAndQuit)]
    } else {
        [rules.label(Label::GoToTheTitle), rules.label(Label::Quit)]
    };
    let rows = [
        MenuRow::new(rules.label(Label::Resume)).key('r').does(Intent::Back),
        open(rules.label(Label::HowToPlay), '?', Dialog::Help),
    ];
    Menu::new(
        rules.label(Label::Menu),
        rows.into_iter()
            .chain(shown.floor.map(|_| copy_seed(rules, shown.hero.seed)))
            .chain(options(rules))
            .chain([go(title, 't', GoTo::Title)])
            .chain(quit(leave)),
    )
}

/// The rows of the menu of saved games. Reading a save is slow, so each is read only once its page is shown.
pub(super) struct SaveList(Vec<(PathBuf, Option<String>)>);

impl SaveList {
    pub(crate) fn of(home: Option<&Storage>) -> Self {
        Self(home.into_iter().flat_map(Storage::saves).map(|path| (path, None)).collect())
    }

    pub(crate) fn menu(
        &mut self,
        rules: &Rules,
        cursor: usize,
        room: f32,
        is_for_a_finger: bool,
    ) -> Menu {
        let menu =
            Menu { room, is_for_a_finger, ..Menu::new(rules.label(Label::SavesTitle), []).wide() };
        for (path, summary) in
            self.0.iter_mut().skip(cursor / menu.page() * menu.page()).take(menu.page())
        {
            summary.get_or_insert_with(|| {
                Storage::read_save(path).map_or_else(
                    |_| rules.label(Label::UnreadableSave).to_owned(),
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

pub(super) fn in_use(rules: &Rules, save: &Path) -> Menu {
    let rows = [
        go(rules.label(Label::TryAgain), 't', GoTo::Continue(save.to_owned()))
            .detail(rules.label(Label::OnceClosed)),
        go(rules.label(Label::AnotherDescent), 'd', GoTo::Descend(None, None)),
        open(rules.label(Label::OpenSaves), 'l', Dialog::Saves),
    ];
    let rows = rows.into_iter().chain(quit(rules.label(Label::Quit)));
    let name = save.file_name().unwrap_or_default().to_string_lossy();
    Menu::new(rules.label(Label::InUseTitle), rows)
        .note(rules.label_with(Label::InUseNote, &[&name]))
        .wide()
}

pub(super) fn notice(rules: &Rules, text: &str) -> Menu {
    Menu::new(
        rules.label(Label::NoticeTitle),
        [MenuRow::new(rules.label(Label::Back)).does(Intent::Back)],
    )
    .note(text)
    .wide()
}

pub(super) fn unsaved(rules: &Rules, cause: &str, onward: &GoTo) -> Menu {
    let rows = [
        go(rules.label(Label::TryAgain), 't', onward.clone()),
        MenuRow::new(rules.label(Label::LeaveUnsaved))
            .key('l')
            .does(Intent::GoUnsaved(onward.clone())),
    ];
    Menu::new(rules.label(Label::UnsavedTitle), rows).note(capitalised(cause)).wide()
}
