//! Paces the game's `Autopilot` to the animations, and tells the player why it stops.

use bevy::prelude::*;

use super::press_queue::PendingIntent;
use crate::{
    game::{
        Control, GameEvent, PlayerAction, Rulebook,
        autopilot::{Autopilot, Stop},
    },
    rules::defs::Placeholder,
    view::{
        intent::{Dialog, Intent},
        playback::{Playback, Presented, STEP_SECONDS, Shown},
        settings::Settings,
        state::{DialogStack, FloorMap, LookCursor},
    },
};

/// The autopilot, and when it may take its next step.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct AutoMoveState {
    #[deref]
    pilot: Autopilot,
    until_next_step: f32,
    is_waiting_a_frame: bool,
}

pub(super) fn stop_auto_move_on_events(
    mut events: MessageReader<Presented>,
    mut moving: ResMut<AutoMoveState>,
) {
    events.read().for_each(|event| moving.hear(event));
}

pub(super) fn take_auto_step(
    time: Res<Time<Real>>,
    rules: Res<Rulebook>,
    shown: Res<Shown>,
    settings: Res<Settings>,
    playback: Res<Playback>,
    mut dialogs: ResMut<DialogStack>,
    mut moving: ResMut<AutoMoveState>,
    mut presented: MessageWriter<Presented>,
    mut actions: MessageWriter<PlayerAction>,
) {
    moving.until_next_step -= time.delta_secs() * settings.pace();
    let is_waiting = std::mem::take(&mut moving.is_waiting_a_frame);
    if moving.order().is_none() || is_waiting || moving.until_next_step > 0.0 || playback.is_busy()
    {
        return;
    }
    if dialogs.top().is_some() {
        return moving.stop();
    }
    match moving.next(&rules, &shown) {
        Ok(action) => {
            moving.until_next_step =
                if action == PlayerAction::Wait { 0.0 } else { STEP_SECONDS * 0.7 };
            actions.write(action);
        }
        Err(Stop::Done) => {}
        Err(Stop::WhichStairs { onward }) => dialogs.open(Dialog::WhichStairs { onward }),
        Err(Stop::WhichItem) => dialogs.open(Dialog::Pile),
        // It joins the game's own messages, so that it comes after those still to be logged.
        Err(Stop::Because(message, thing)) => {
            let text = rules.line(message).fill(Placeholder::Thing, &thing).sentence();
            let tone = rules.messages[message.id()].tone;
            presented.write(Presented(GameEvent::Said(
                settings.keymap(&rules).with_keys_named(&text),
                tone,
            )));
        }
    }
}

pub(super) fn start_auto_move(
    mut pending: ResMut<PendingIntent>,
    mut dialogs: ResMut<DialogStack>,
    mut floor_map: ResMut<FloorMap>,
    mut look_cursor: ResMut<LookCursor>,
    mut moving: ResMut<AutoMoveState>,
    shown: Res<Shown>,
    mut actions: MessageWriter<PlayerAction>,
) {
    let Some(Intent::AutoMove(auto_move)) = pending.0 else { return };
    (pending.0, floor_map.0, look_cursor.0) = (None, false, None);
    dialogs.close_all();
    moving.begin(auto_move);
    moving.until_next_step = 0.0;
    // A show's monsters would stand in the way, so the first step waits until they have left.
    if shown.floor.is_none() {
        actions.write(PlayerAction::Control(Control::EndShow(false)));
        moving.is_waiting_a_frame = true;
    }
}
