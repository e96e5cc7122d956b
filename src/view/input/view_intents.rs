//! The intents that change what the window shows, and leave the game as it is.

use bevy::{clipboard::Clipboard, prelude::*};

use super::press_queue::PendingIntent;
use crate::{
    game::{Control, PlayerAction, Rulebook},
    rules::{Setting, Tone, defs::Label},
    view::{
        intent::{Dialog, Intent, PackCommand, ScreenChange, ViewerCommand},
        screen::Screen,
        settings::Settings,
        state::{DialogStack, FaultBanner, FloorMap, MessageLog},
    },
};

/// The zoom, the map of the floor, and the settings.
pub(super) fn change_view(
    pending: Res<PendingIntent>,
    mut settings: ResMut<Settings>,
    mut floor_map: ResMut<FloorMap>,
    mut dialogs: ResMut<DialogStack>,
    mut actions: MessageWriter<PlayerAction>,
) {
    match &pending.0 {
        Some(Intent::ToggleFloorMap) => {
            dialogs.close_all();
            floor_map.0 ^= true;
        }
        Some(Intent::Zoom(by)) => {
            floor_map.0 = false;
            settings.zoom = Settings::nudge(&Settings::ZOOMS, settings.zoom, *by);
        }
        Some(Intent::ChangeSettings(new)) => {
            if new.fruit != settings.fruit && !new.fruit.is_empty() {
                actions
                    .write(PlayerAction::Control(Control::Set(Setting::Fruit(new.fruit.clone()))));
            }
            if matches!(dialogs.top(), Some(Dialog::Rebind(_) | Dialog::Fruit(_))) {
                dialogs.close();
            }
            settings.clone_from(new);
        }
        _ => {}
    }
}

/// The mute key says what it has done, since silence alone does not.
pub(super) fn toggle_mute(
    rules: Res<Rulebook>,
    pending: Res<PendingIntent>,
    mut settings: ResMut<Settings>,
    mut log: ResMut<MessageLog>,
) {
    if pending.0 == Some(Intent::ToggleMute) {
        settings.mute ^= true;
        let text = match settings.mute {
            true => rules.label_with(
                Label::SoundIsOff,
                &[&settings.keymap(&rules).key_for(&Intent::ToggleMute)],
            ),
            false => rules.label(Label::SoundIsOn).to_owned(),
        };
        log.note(text, Tone::Neutral);
    }
}

pub(super) fn copy_text(
    rules: Res<Rulebook>,
    pending: Res<PendingIntent>,
    clipboard: Option<ResMut<Clipboard>>,
    mut log: ResMut<MessageLog>,
    mut dialogs: ResMut<DialogStack>,
    screen: Res<State<Screen>>,
) {
    if let Some(Intent::Copy(text)) = &pending.0 {
        let is_copied = clipboard.is_some_and(|mut it| it.set_text(text).is_ok());
        let news =
            rules.label_with(if is_copied { Label::Copied } else { Label::NotCopied }, &[text]);
        // The title has no log.
        if *screen == Screen::Title {
            dialogs.open(Dialog::Notice(news))
        } else {
            log.note(news, Tone::Neutral)
        }
    }
}

/// The banner of faults.
pub(super) fn work_banner(pending: Res<PendingIntent>, mut banner: ResMut<FaultBanner>) {
    match pending.0 {
        Some(Intent::MoreFaults) => banner.turn_page(),
        Some(Intent::HideFaults) => *banner = FaultBanner::Hidden,
        _ => {}
    }
}

/// Sends on, as messages, the intents that `view::screens` and `view::files` carry out.
pub(super) fn pass_requests_on(
    mut pending: ResMut<PendingIntent>,
    mut screen_changes: MessageWriter<ScreenChange>,
    mut viewer: MessageWriter<ViewerCommand>,
    mut packs: MessageWriter<PackCommand>,
) {
    match pending.0.take() {
        Some(Intent::Go(to)) => _ = screen_changes.write(ScreenChange { to, must_save: true }),
        Some(Intent::GoUnsaved(to)) => {
            _ = screen_changes.write(ScreenChange { to, must_save: false })
        }
        Some(Intent::Viewer(command)) => _ = viewer.write(command),
        Some(Intent::Packs(command)) => {
            pending.0 = (command == PackCommand::Browse).then_some(Intent::Open(Dialog::Mods));
            packs.write(command);
        }
        // The packs on offer may have changed since they were last looked for.
        Some(open @ Intent::Open(Dialog::OddsComparison)) => {
            packs.write(PackCommand::Browse);
            pending.0 = Some(open);
        }
        other => pending.0 = other,
    }
}
