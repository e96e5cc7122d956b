//! While the game waits for a square, as for a jump, nothing else can be done.

use bevy::prelude::*;

use super::press_queue::PendingIntent;
use crate::{
    game::{Aim, Answer, GameEvent, PlayerAction, Prompt, Rulebook},
    rules::Reply,
    view::{
        intent::{Intent, OddsSelection},
        playback::{Presented, Shown},
        screen::Screen,
        state::{LookCursor, SquarePrompt, WantedSquare},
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
            GameEvent::Asked(prompt @ (Prompt::Square(options) | Prompt::Target(_, options)))
                if !screen.is_watched() =>
            {
                look_cursor.0 = Some(shown.hero.square);
                let aimed =
                    if let Prompt::Target(action, _) = prompt { Some(*action) } else { None };
                square_prompt.0 = Some(WantedSquare { options: options.clone(), aimed });
            }
            GameEvent::Began => (square_prompt.0, look_cursor.0) = (None, None),
            _ => {}
        }
    }
}

/// The odds panel follows the cursor, so that a square can be weighed before it is picked.
pub(super) fn preview_square(
    (rules, shown): (Res<Rulebook>, Res<Shown>),
    (square_prompt, look_cursor): (Res<SquarePrompt>, Res<LookCursor>),
    mut selection: ResMut<OddsSelection>,
) {
    let pointed = look_cursor.0.filter(|_| look_cursor.is_changed());
    let Some((wanted, square)) = square_prompt.0.as_ref().zip(pointed) else { return };
    let previewed = match wanted.aimed {
        Some(action) => OddsSelection::of_action(&rules, &shown, action.aimed(Aim::Square(square))),
        None => shown
            .asking
            .as_ref()
            .map(|_| selection.replying(Reply::Square(square - shown.hero.square))),
    };
    previewed.map(|it| selection.set_if_neq(it));
}

pub(super) fn answer_square_prompt(
    look_cursor: Res<LookCursor>,
    mut square_prompt: ResMut<SquarePrompt>,
    mut pending: ResMut<PendingIntent>,
) {
    let Some(WantedSquare { options, .. }) = &square_prompt.0 else { return };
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
