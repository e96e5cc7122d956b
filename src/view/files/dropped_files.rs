//! Takes what is dropped on the window: a save is continued, a replay is watched, and a pack is switched on.

use std::path::Path;

use bevy::prelude::*;

use crate::{
    game::{
        Rulebook,
        storage::{Imported, Storage},
    },
    rules::{
        Fault, Packs, Tone,
        defs::Label,
        load::{MANIFEST, ends_in},
        text::shown,
    },
    view::{
        intent::{GoTo, PackCommand, ScreenChange},
        screen::Screen,
        state::{MessageLog, Notices, PackSelection},
    },
};

/// Any RON file but a pack's `pack.ron` is taken for a save or a replay.
fn is_a_game(path: &Path) -> bool {
    ends_in(path, "ron") && !path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(MANIFEST))
}

fn paths<'a>(drops: &'a mut MessageReader<FileDragAndDrop>) -> impl Iterator<Item = &'a Path> {
    drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.as_path()),
        _ => None,
    })
}

pub(super) fn take_dropped_games(
    home: Res<Storage>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut changes: MessageWriter<ScreenChange>,
    mut notices: ResMut<Notices>,
) {
    for path in paths(&mut drops).filter(|it| is_a_game(it)) {
        let to = match home.import(path) {
            Ok(Imported::Save(copy)) => GoTo::Continue(copy),
            Ok(Imported::Replay(copy)) => GoTo::Watch(copy),
            Err(why) => {
                let fault = Fault::new(format!("{}: {why}", shown(path)));
                notices.report(Label::GameNotDropped, vec![fault]);
                continue;
            }
        };
        changes.write(ScreenChange { to, must_save: true });
    }
}

pub(super) fn take_dropped_packs(
    (rules, selection, screen): (Res<Rulebook>, Res<PackSelection>, Res<State<Screen>>),
    mut drops: MessageReader<FileDragAndDrop>,
    mut requests: MessageWriter<PackCommand>,
    (mut log, mut notices): (ResMut<MessageLog>, ResMut<Notices>),
) {
    for path in paths(&mut drops).filter(|it| !is_a_game(it) && **screen != Screen::Replay) {
        let key = path.to_string_lossy().into_owned();
        let with_it = selection.packs.clone().with(&key);
        if let Err(why) = with_it.exist() {
            notices.report(Label::PackNotDropped, vec![Fault::new(why.to_string())]);
            continue;
        }
        log.note(rules.label_with(Label::PackDropped, &[&Packs::name_in(&key)]), Tone::Neutral);
        let is_new = with_it.origins().len() > selection.packs.origins().len();
        requests.write(if is_new { PackCommand::Switch(key, true) } else { PackCommand::Reload });
    }
}
