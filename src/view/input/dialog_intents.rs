//! The intents that open, work and close dialogs.

use bevy::prelude::*;

use super::press_queue::PendingIntent;
use crate::{
    game::{Answer, PlayerAction},
    view::{
        intent::{Dialog, Intent, OddsSelection},
        menus::OpenMenu,
        playback::Shown,
        state::{DialogStack, FaultBanner, FloorMap, LookCursor},
    },
};

/// Moves the cursor, or puts the intent of the chosen row in place of this one.
pub(super) fn work_menu(
    menu: Res<OpenMenu>,
    mut dialogs: ResMut<DialogStack>,
    mut pending: ResMut<PendingIntent>,
) {
    let Some(rows) = menu.0.as_ref().map(|menu| &menu.rows) else { return };
    let cursor = dialogs.cursor();
    pending.0 = match pending.0.take() {
        Some(Intent::Cursor(by)) => return dialogs.move_cursor(by, rows.len()),
        Some(Intent::Choose) => rows.get(cursor).and_then(|row| row.choose.clone()),
        Some(Intent::ChooseRow(row)) => {
            dialogs.point_at(row);
            rows.get(row).and_then(|row| row.choose.clone())
        }
        Some(Intent::Adjust(by)) => {
            rows.get(cursor).and_then(|row| Some(row.adjust.as_ref()?[usize::from(by > 0)].clone()))
        }
        other => other,
    };
    if let Some(Intent::Retype(text)) = pending.0.take_if(|it| matches!(it, Intent::Retype(_))) {
        dialogs.set_typed(text);
    }
}

/// Esc closes whatever is topmost, or declines a question. With nothing open, it opens the menu.
pub(super) fn go_back(
    shown: Res<Shown>,
    mut pending: ResMut<PendingIntent>,
    mut banner: ResMut<FaultBanner>,
    mut dialogs: ResMut<DialogStack>,
    mut look_cursor: ResMut<LookCursor>,
    mut floor_map: ResMut<FloorMap>,
    mut selection: ResMut<OddsSelection>,
) {
    if pending.0.take_if(|it| *it == Intent::Back).is_none()
        || banner.set_if_neq(FaultBanner::Hidden)
    {
        return;
    }
    pending.0 = match dialogs.top() {
        Some(Dialog::Death(_) | Dialog::End(..)) => None,
        Some(Dialog::Wish(_)) => Some(Intent::Open(Dialog::DeclineWish)),
        Some(Dialog::Confirm(_) | Dialog::Form(_) | Dialog::Seek | Dialog::Question(..)) => {
            Some(Intent::Act(PlayerAction::Answer(Answer::No)))
        }
        None if look_cursor.0.is_none() && !floor_map.0 => Some(Intent::Open(Dialog::Pause)),
        top => {
            // In a Descent, the odds that a menu previewed go with it.
            if matches!(top, Some(Dialog::Use(_))) && shown.floor.is_some() {
                *selection = OddsSelection::default();
            }
            (floor_map.0, look_cursor.0) = (false, None);
            return dialogs.close();
        }
    };
}

pub(super) fn open_dialog(
    shown: Res<Shown>,
    mut pending: ResMut<PendingIntent>,
    mut dialogs: ResMut<DialogStack>,
    mut banner: ResMut<FaultBanner>,
) {
    let dialog = match pending.0.take() {
        Some(Intent::Open(dialog)) => dialog,
        Some(Intent::Swap(dialog)) => {
            dialogs.close();
            dialog
        }
        other => return pending.0 = other,
    };
    // A Descent has no controls, and a trace would tell its secrets.
    dialogs.open(
        if matches!(dialog, Dialog::Controls(_) | Dialog::Trace) && shown.floor.is_some() {
            Dialog::Pause
        } else {
            dialog
        },
    );
    // The banner would cover the menu.
    banner.set_if_neq(FaultBanner::Hidden);
}
