//! Opens a dialog when the game asks or tells something, and closes it once it is answered.

use bevy::prelude::*;

use crate::{
    game::{GameEvent, PlayerAction, Prompt},
    view::{
        intent::Dialog,
        playback::{Presented, Shown},
        screen::Screen,
        state::DialogStack,
    },
};

/// An app that embeds the game may answer in the player's place.
pub(super) fn close_if_answered(
    mut actions: MessageReader<PlayerAction>,
    mut dialogs: ResMut<DialogStack>,
) {
    let answers = actions.read().filter(|action| matches!(action, PlayerAction::Answer(_))).count();
    if answers > 0 && dialogs.top().is_some_and(|it| it.is_question() && it.way_out().is_some()) {
        dialogs.close_all();
    }
}

pub(super) fn open_for_events(
    mut events: MessageReader<Presented>,
    screen: Res<State<Screen>>,
    shown: Res<Shown>,
    mut dialogs: ResMut<DialogStack>,
) {
    for event in events.read().filter(|_| !screen.is_watched()) {
        let dialog = match &**event {
            GameEvent::Began if *screen != Screen::Title => None,
            GameEvent::Asked(Prompt::Wish) => Some(Dialog::Wish(String::new())),
            GameEvent::Asked(Prompt::Confirm(question)) => Some(Dialog::Confirm(question.clone())),
            GameEvent::Asked(Prompt::Form(options)) => Some(Dialog::Form(options.clone())),
            GameEvent::Asked(Prompt::Symbol(_)) => Some(Dialog::Seek),
            GameEvent::Asked(Prompt::Question(question)) => {
                Some(Dialog::Question(question.clone(), String::new()))
            }
            GameEvent::Asked(Prompt::Square(_) | Prompt::Target(..)) => None,
            GameEvent::Enlightened => Some(Dialog::Enlightenment),
            GameEvent::Died(cause) if shown.floor.is_none() => Some(Dialog::Death(cause.clone())),
            GameEvent::Ended(ending, luck) => Some(Dialog::End(ending.clone(), luck.clone())),
            _ => continue,
        };
        dialogs.close_all();
        dialog.into_iter().for_each(|dialog| dialogs.open(dialog));
    }
}
