//! Keeps a recording going when the rules change, if the game so far plays the same under them.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    game::{
        events::GameEvent,
        new_game::NewGame,
        playthrough::Playthrough,
        recording::{Recording, RecordingEnd, final_digest},
    },
    rules::Rules,
};

/// Keeps recording if the game so far plays the same under `rules`, and otherwise stops.
pub(crate) fn carry_recording_over(world: &mut World, rules: &Rules) {
    if world.contains_resource::<Recording>() {
        carry_over_or_stop(world, rules, RecordingEnd::of(world));
    }
}

pub(super) fn carry_over_or_stop(world: &mut World, rules: &Rules, finish: RecordingEnd) {
    let recording = world.resource::<Recording>();
    if recording.end.is_some() || recording.was_made_under(rules) {
        return;
    }
    let mut replaying =
        Playthrough::new(Arc::new(rules.clone()), world.resource::<NewGame>().clone());
    let agrees = |replaying: &Playthrough| recording.agrees_with(replaying.world().resource());
    let plays_the_same = agrees(&replaying)
        && recording.actions.iter().all(|action| {
            replaying.act(action.clone());
            agrees(&replaying)
        })
        && final_digest(replaying.world()) == final_digest(world);
    if plays_the_same {
        world.insert_resource(replaying.world().resource::<Recording>().clone());
    } else {
        world.resource_mut::<Recording>().end = Some(finish);
        world.write_message(GameEvent::RecordingStopped);
    }
}
