//! Questions that suspend a turn, and the player's answers.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{agenda::Agenda, stage::Stage, task::Task};
use crate::{
    game::{
        Rulebook,
        action::Answer,
        event::{GameEvent, Prompt},
        setup::NewGame,
        world::Made,
    },
    rules::eval::Effect,
};

/// Lets an effect put a question, and be applied again once there is an answer.
#[derive(SystemParam)]
pub(crate) struct Asker<'w> {
    setup: Res<'w, NewGame>,
}

impl Asker<'_> {
    /// `None` until the player has answered. In a trial, every question is declined.
    pub fn ask(
        &self,
        stage: &mut Stage,
        prompt: Prompt,
        again: impl FnOnce() -> Effect,
    ) -> Option<Answer> {
        let answer = stage.agenda.answer.take().or(self.setup.trial.then_some(Answer::No));
        if answer.is_none() {
            stage.agenda.then(Task::Apply(again(), stage.focus.tone, stage.focus.context));
            stage.agenda.prompt = Some(prompt.clone());
            stage.narrator.emit(GameEvent::Asked(prompt));
        }
        answer
    }
}

/// An answer that does not fit the question leaves it standing.
pub(crate) fn answer(world: &mut World, answer: Answer) {
    let Some(prompt) = world.resource::<Agenda>().prompt.clone() else { return };
    let fits = match (&prompt, &answer) {
        (_, Answer::No) | (Prompt::Confirm(_), Answer::Yes) => true,
        (Prompt::Wish, Answer::Wish(item)) => {
            world.resource::<Rulebook>().wished(*item, &world.resource::<Made>().0).is_some()
        }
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
        (_, answer) => agenda.answer = Some(answer),
    }
}
