//! Takes the player's answer to a prompt, so that the turn can go on.

use bevy::prelude::*;

use super::attempt::finish_gaze;
use crate::game::{
    actions::{Answer, Prompt},
    agenda::Agenda,
    events::GameEvent,
    items::UniqueItemsMade,
    world::Rulebook,
};

/// Resumes the turn with `answer`. If the answer does not fit the prompt, the prompt is asked again.
pub(crate) fn take_answer(world: &mut World, answer: Answer) {
    let Some(prompt) = world.resource::<Agenda>().prompt.clone() else { return };
    let fits = match (&prompt, &answer) {
        (_, Answer::No)
        | (Prompt::Confirm(_), Answer::Yes)
        | (Prompt::Symbol(_), Answer::Symbol(_)) => true,
        (Prompt::Wish, Answer::Wish(item)) => world
            .resource::<Rulebook>()
            .wished(*item, &world.resource::<UniqueItemsMade>().0)
            .is_some(),
        (Prompt::Form(options), Answer::Form(form)) => options.contains(form),
        (Prompt::Square(options), Answer::Square(square)) => {
            options.is_empty() || options.contains(square)
        }
        _ => false,
    };
    if !fits {
        world.write_message(GameEvent::Asked(prompt));
        return;
    }
    let mut agenda = world.resource_mut::<Agenda>();
    agenda.prompt = None;
    match (prompt, answer) {
        (Prompt::Confirm(_), Answer::No) => agenda.abandon(),
        (Prompt::Confirm(_), _) => {}
        (Prompt::Symbol(gaze), Answer::Symbol(symbol)) => finish_gaze(world, gaze, Some(symbol)),
        (Prompt::Symbol(gaze), _) => finish_gaze(world, gaze, None),
        (_, answer) => agenda.answer = Some(answer),
    }
}
