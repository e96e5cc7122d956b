//! Keys and clicks become [`Intent`]s, one a frame, and intents become actions.

mod auto_move;
mod dialog_intents;
mod hall_intents;
mod intent_to_action;
mod key_meanings;
pub(crate) mod keyboard;
mod next_intent;
mod odds_intents;
mod odds_pointer;
mod pointer;
pub(crate) mod press_queue;
mod queue_keys;
mod square_prompt;
mod touch;
mod typing;
mod view_intents;
pub(crate) mod wheel;

use auto_move::{AutoMoveState, start_auto_move, stop_auto_move_on_events, take_auto_step};
use bevy::prelude::*;
use dialog_intents::{go_back, open_dialog, work_menu};
use hall_intents::{follow_the_hint, use_the_room, work_the_hall};
use intent_to_action::{ask_what_verb_takes, interpret_click, look_around, send_action};
use next_intent::{drop_forbidden_intent, next_intent};
use odds_intents::{choose_odds, follow_actions, work_odds_cursor};
use press_queue::{PendingIntent, PressQueue, interrupt};
use queue_keys::queue_key_presses;
use square_prompt::{answer_square_prompt, preview_square, start_square_prompt};
use typing::focus_text_field;
use view_intents::{change_view, copy_text, pass_requests_on, toggle_mute, work_banner};

use super::{
    intent::{ScreenChange, ViewerCommand},
    system_order::ViewSystems,
};
use crate::view::input::intent_to_action::ask_which_feature;

pub(crate) fn plugin(app: &mut App) {
    // Each system handles one group of intents, and may leave another intent for a later system.
    let carry_out = (
        answer_square_prompt,
        work_menu,
        work_odds_cursor,
        go_back,
        follow_the_hint,
        drop_forbidden_intent,
        look_around,
        use_the_room,
        work_the_hall,
        interpret_click,
        (ask_what_verb_takes, ask_which_feature).chain(),
        (change_view, toggle_mute, copy_text),
        choose_odds,
        work_banner,
        pass_requests_on,
        open_dialog,
        start_auto_move,
        send_action,
    );
    let carry_out = carry_out.chain().run_if(|pending: Res<PendingIntent>| pending.0.is_some());
    // A new screen is given a frame to show itself before any press is read against it.
    let next_intent = next_intent.run_if(not(on_message::<ScreenChange>));
    app.init_resource::<PressQueue>()
        .init_resource::<PendingIntent>()
        .init_resource::<AutoMoveState>()
        .add_message::<ViewerCommand>()
        .add_message::<ScreenChange>()
        .add_plugins((pointer::plugin, odds_pointer::plugin, touch::plugin))
        .add_systems(Update, (queue_key_presses, interrupt).chain().in_set(ViewSystems::ReadInput))
        .add_systems(
            Update,
            (next_intent, carry_out, take_auto_step, follow_actions, focus_text_field)
                .chain()
                .in_set(ViewSystems::Decide),
        )
        .add_systems(
            Update,
            ((start_square_prompt, preview_square).chain(), stop_auto_move_on_events)
                .in_set(ViewSystems::Follow),
        );
}
