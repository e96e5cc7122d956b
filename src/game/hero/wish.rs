//! Wishes.

use bevy::prelude::*;

use crate::{
    game::{
        Rulebook,
        action::Answer,
        event::Prompt,
        flow::{Asker, Found, Stage},
        world::{Made, give_item},
    },
    rules::{
        defs::{EngineAnimation, EngineMessage},
        eval::Effect,
    },
};

pub(crate) fn wish(
    rules: Res<Rulebook>,
    made: Res<Made>,
    asker: Asker,
    mut stage: Stage,
    mut commands: Commands,
) {
    match asker.ask(&mut stage, Prompt::Wish, || Effect::Wish) {
        Some(Answer::Wish(item)) if let Some(item) = rules.wished(item, &made.0) => {
            let subject = Some(item.sprite(&rules));
            stage.show_with(EngineAnimation::WishGranted.id(), Found { subject, ..default() });
            stage.narrator.say_of(EngineMessage::Received, &item.indefinite(&rules));
            commands.queue(move |world: &mut World| give_item(world, item));
        }
        Some(_) => stage.narrator.say(EngineMessage::WishDeclined),
        None => {}
    }
}
