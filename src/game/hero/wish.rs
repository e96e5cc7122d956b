//! Wishes.

use bevy::prelude::*;

use crate::{
    game::{
        Answer, Prompt, Rulebook,
        flow::{Asker, Found, Stage},
        world::{Made, give_item},
    },
    rules::{
        engine::{Cue, Line},
        lang::Effect,
    },
};

pub(in crate::game) fn wish(
    rules: Res<Rulebook>,
    made: Res<Made>,
    asker: Asker,
    mut stage: Stage,
    mut commands: Commands,
) {
    match asker.ask(&mut stage, Prompt::Wish, || Effect::Wish) {
        Some(Answer::Wish(item)) if let Some(item) = rules.wished(item, &made.0) => {
            let subject = Some(item.sprite(&rules));
            stage.show_with(Cue::WishGranted.id(), Found { subject, ..default() });
            stage.narrator.say_of(Line::Received, &item.indefinite(&rules));
            commands.queue(move |world: &mut World| give_item(world, item));
        }
        Some(_) => stage.narrator.say(Line::WishDeclined),
        None => {}
    }
}
