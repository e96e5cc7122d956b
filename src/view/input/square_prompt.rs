//! While the game waits for a square, as for a jump, nothing else can be done.

use bevy::prelude::*;

use super::press_queue::PendingIntent;
use crate::{
    game::{Answer, GameEvent, PlayerAction, Prompt},
    view::{
        intent::Intent,
        playback::{Presented, Shown},
        screen::Screen,
        state::{LookCursor, SquarePrompt},
    },
};

pub(super) fn start_square_prompt(
    shown: Res<Shown>,
    screen: Res<State<Screen>>,
    mut events: MessageReader<Presented>,
    mut square_prompt: ResMut<SquarePrompt>,
    mut look_cursor: ResMut<LookCursor>,
) {
    for event in events.read() {
        match &**event {
            GameEvent::Asked(Prompt::Square(options)) if !screen.is_watched() => {
                look_cursor.0 = Some(shown.hero.square);
                square_prompt.0 = Some(options.clone());
            }
            GameEvent::Began => (square_prompt.0, look_cursor.0) = (None, None),
            _ => {}
        }
    }
}

pub(super) fn answer_square_prompt(
    look_cursor: Res<LookCursor>,
    mut square_prompt: ResMut<SquarePrompt>,
    mut pending: ResMut<PendingIntent>,
) {
    let Some(options) = &square_prompt.0 else { return };
    // A step goes on, to move the look cursor.
    let intent = pending.0.take_if(|it| !matches!(it, Intent::Step(_)));
    let answer = match (intent, look_cursor.0) {
        (Some(Intent::ClickSquare(square)), _) | (Some(Intent::Choose), Some(square))
            if options.is_empty() || options.contains(&square) =>
        {
            Answer::Square(square)
        }
        (Some(Intent::Back), _) => Answer::No,
        _ => return,
    };
    (square_prompt.0, pending.0) = (None, Some(Intent::Act(PlayerAction::Answer(answer))));
}
