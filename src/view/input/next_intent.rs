//! Turns the oldest press into an intent, by what is open now that its turn has come.

use bevy::{input::keyboard::Key, prelude::*};

use super::{
    auto_move::AutoMoveState,
    key_meanings,
    press_queue::{PendingIntent, PressQueue, QueuedPress},
    typing::Typing,
};
use crate::{
    game::Rulebook,
    rules::defs::EngineSound,
    view::{
        intent::{Dialog, GoTo, HallCommand, Intent, PackCommand},
        menus::OpenMenu,
        playback::Playback,
        screen::{IdleReel, Screen},
        settings::Settings,
        sound::InterfaceSound,
        state::DialogStack,
    },
};

pub(super) fn next_intent(
    screen: Res<State<Screen>>,
    idle_reel: Option<Res<IdleReel>>,
    (rules, settings): (Res<Rulebook>, Res<Settings>),
    menu: Res<OpenMenu>,
    dialogs: Res<DialogStack>,
    mut presses: ResMut<PressQueue>,
    mut playback: ResMut<Playback>,
    mut moving: ResMut<AutoMoveState>,
    mut typing: Typing,
    mut pending: ResMut<PendingIntent>,
    mut sounds: MessageWriter<InterfaceSound>,
) {
    // A key that skipped an animation still counts, unless it was pressed in ignorance of danger.
    if std::mem::take(&mut playback.alarmed) {
        presses.0.clear();
    }
    while presses.0.pop_front_if(|press| typing.type_in(press)).is_some() {}
    let Some(press) = presses.0.pop_front_if(|_| !typing.is_unsettled(&dialogs)) else { return };
    moving.stop();
    let keymap = settings.keymap(&rules);
    let is_on_a_control =
        matches!(press, QueuedPress::Click(_)) || menu.0.is_some() || screen.is_watched();
    pending.0 = match (press, &menu.0) {
        (QueuedPress::Key(key), _) if idle_reel.is_some() => {
            key_meanings::mute(&key, None, keymap).or(Some(Intent::Go(GoTo::Title)))
        }
        _ if idle_reel.is_some() => Some(Intent::Go(GoTo::Title)),
        (QueuedPress::Click(intent), _) => Some(*intent),
        (QueuedPress::Key(key), _) if let Some(intent) = key_meanings::anywhere(&key) => {
            Some(intent)
        }
        // Space is pressed over and over to explore, and must not answer for the player.
        (QueuedPress::Key(key), Some(_)) if key.key == Key::Space && dialogs.is_asking() => None,
        (QueuedPress::Key(key), Some(menu)) => key_meanings::mute(&key, Some(menu), keymap)
            .or_else(|| key_meanings::in_a_menu(&key, menu, dialogs.cursor(), keymap)),
        (QueuedPress::Key(key), None) if screen.is_watched() => {
            key_meanings::while_watching(&key, **screen)
                .or_else(|| key_meanings::mute(&key, None, keymap))
        }
        (QueuedPress::Key(key), None) => key_meanings::in_the_open(&key, keymap),
    };
    if let Some(sound) = pending.0.as_ref().and_then(|it| sound_of(it, is_on_a_control)) {
        sounds.write(InterfaceSound(sound));
    }
}

/// A key that acts in the dungeon is heard only by what it does there.
fn sound_of(intent: &Intent, is_on_a_control: bool) -> Option<EngineSound> {
    match intent {
        Intent::ClickSquare(_) | Intent::Step(_) => None,
        Intent::Cursor(_) | Intent::SwitchOdds(_) | Intent::TurnOdds(_) | Intent::Zoom(_) => {
            Some(EngineSound::MenuMove)
        }
        Intent::Back if is_on_a_control => Some(EngineSound::MenuBack),
        Intent::Back | Intent::Open(_) | Intent::Swap(_) | Intent::ToggleFloorMap => {
            Some(EngineSound::MenuOpen)
        }
        Intent::Hall(_) | Intent::Look => Some(EngineSound::Button),
        _ => is_on_a_control.then_some(EngineSound::Button),
    }
}

/// Drops what a watcher may not do, and whatever would bury a question that the game is waiting on.
pub(super) fn drop_forbidden_intent(
    screen: Res<State<Screen>>,
    dialogs: Res<DialogStack>,
    mut pending: ResMut<PendingIntent>,
) {
    let (is_watched, is_asking) = (screen.is_watched(), dialogs.is_asking());
    pending.0.take_if(|intent| match intent {
        Intent::Act(_) | Intent::ClickSquare(_) => is_watched,
        Intent::Verb(_) | Intent::AutoMove(_) => is_watched || is_asking,
        // Only the title and an ending offer the roles, and an ending waits beneath them.
        Intent::Open(Dialog::Roles(_)) => is_watched,
        Intent::Open(dialog) => is_watched || is_asking && !dialog.is_question(),
        Intent::Hall(HallCommand::Stage(..)) => is_asking,
        Intent::Hall(_) | Intent::SelectOdds(_) | Intent::SwitchOdds(_) | Intent::Compare(_) => {
            is_watched || is_asking
        }
        Intent::ToggleFloorMap => is_asking,
        Intent::Packs(PackCommand::Browse) => is_asking || *screen == Screen::Replay,
        _ => false,
    });
}
