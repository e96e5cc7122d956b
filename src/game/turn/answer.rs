//! Takes the player's answer to a prompt, so that the turn can go on.

use bevy::prelude::*;

use super::{
    attempt::{begin_action, finish_gaze, resume_action},
    questions::reply_in,
};
use crate::game::{
    actions::{Aim, Answer, Prompt},
    agenda::{Agenda, CallSystem},
    events::GameEvent,
    items::UniqueItemsMade,
    scripts::run_from,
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
        (Prompt::Question(question), Answer::Reply(reply)) => question.allows(*reply),
        (Prompt::Square(options) | Prompt::Target(_, options), Answer::Square(square)) => {
            options.is_empty() || options.contains(square)
        }
        _ => false,
    };
    if !fits {
        world.write_message(GameEvent::Asked(prompt));
        return;
    }
    if let Some(mut paused) = world.resource::<Agenda>().paused_rule().cloned() {
        paused.facts.replies.push(world.call(reply_in, answer));
        if paused.progress.is_an_action {
            return resume_action(world, paused);
        }
        world.resource_mut::<Agenda>().end_question();
        return run_from(world, paused.script, paused.context, paused.facts, paused.progress);
    }
    let mut agenda = world.resource_mut::<Agenda>();
    agenda.prompt = None;
    match (prompt, answer) {
        (Prompt::Confirm(_), Answer::No) => agenda.abandon(),
        (Prompt::Confirm(_), _) => {}
        (Prompt::Symbol(gaze), Answer::Symbol(symbol)) => finish_gaze(world, gaze, Some(symbol)),
        (Prompt::Symbol(gaze), _) => finish_gaze(world, gaze, None),
        (Prompt::Target(action, _), Answer::Square(square)) => {
            begin_action(world, action.aimed(Aim::Square(square)))
        }
        (Prompt::Target(..), _) => {}
        (_, answer) => agenda.answer = Some(answer),
    }
}
