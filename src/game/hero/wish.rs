//! Prompts: asking for a wish, and taking the player's answers.

use bevy::prelude::*;

use crate::{
    game::{
        Answer, GameEvent, NewGame, Prompt, Rulebook,
        event::Narrator,
        flow::{Agenda, Call, Found, Stage},
        world::{Made, give_item},
    },
    rules::{
        Item,
        engine::{Cue, Line},
    },
};

pub(in crate::game) fn ask_for_wish(
    setup: Res<NewGame>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
) {
    if !setup.trial {
        agenda.prompt = Some(Prompt::Wish);
        narrator.emit(GameEvent::Asked(Prompt::Wish));
    }
}

/// An answer that does not fit the question leaves it standing.
pub(in crate::game) fn answer(world: &mut World, answer: Answer) {
    let Some(prompt) = world.resource_mut::<Agenda>().prompt.take() else { return };
    let wished = |item| world.resource::<Rulebook>().wished(item, &world.resource::<Made>().0);
    match (prompt, answer) {
        (Prompt::Confirm(_), Answer::Yes) => {}
        (Prompt::Confirm(_), Answer::No) => world.resource_mut::<Agenda>().abandon(),
        (Prompt::Wish, Answer::No) => {
            world.call(|mut narrator: Narrator| narrator.say(Line::WishDeclined), ())
        }
        (Prompt::Wish, Answer::Wish(item)) if let Some(item) = wished(item) => {
            world.call(present_wish, item);
            give_item(world, item);
        }
        (prompt, _) => {
            world.resource_mut::<Agenda>().prompt = Some(prompt.clone());
            world.write_message(GameEvent::Asked(prompt));
        }
    }
}

fn present_wish(In(item): In<Item>, rules: Res<Rulebook>, mut stage: Stage) {
    stage.show_with(
        Cue::WishGranted.id(),
        Found { subject: Some(item.sprite(&rules)), ..default() },
    );
    stage.narrator.say_of(Line::Received, &item.indefinite(&rules));
}
