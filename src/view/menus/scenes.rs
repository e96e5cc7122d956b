//! The Gallery's chapters, each a grid of pictures to pick from.

use std::sync::Arc;

use super::menu::{Menu, MenuLayout, MenuRow, MenuTab};
use crate::{
    game::headless::Programme,
    rules::{Rules, defs::Label},
    view::{
        intent::{Dialog, Intent, ViewerCommand},
        widgets::color_of,
    },
};

pub(super) fn chapter(rules: &Rules, programme: &Arc<Programme>, open: usize) -> Menu {
    let tabs = programme.chapters.iter().enumerate().map(|(nth, chapter)| MenuTab {
        label: chapter.title.clone(),
        dialog: Dialog::Scenes(programme.clone(), nth),
        is_current: nth == open,
    });
    let scenes = programme.chapters.get(open).into_iter().flat_map(|it| it.scenes.clone());
    let rows = scenes.map(|index| {
        let scene = &programme.scenes[index];
        let row = MenuRow::new(shortened(&scene.title)).color(color_of(scene.tone));
        MenuRow { scene: Some(index), ..row.does(Intent::Viewer(ViewerCommand::Show(index))) }
    });
    Menu {
        tabs: tabs.collect(),
        layout: MenuLayout::Scenes,
        ..Menu::new(rules.label(Label::ScenesTitle), rows)
    }
}

/// A title, cut to the letters that fit under a picture.
fn shortened(title: &str) -> String {
    const MOST_LETTERS: usize = 21;
    let cut =
        title.char_indices().nth(MOST_LETTERS - 2).filter(|_| title.chars().count() > MOST_LETTERS);
    cut.map_or(title.to_owned(), |(at, _)| format!("{}…", &title[..at]))
}
