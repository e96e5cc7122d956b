//! Keeps the film and the story of a Descent that somebody is watching. Neither has any bearing on play.

use std::sync::Arc;

use bevy::{ecs::message::MessageCursor, prelude::*};

use super::{
    film::{FilmEntry, entry_for, film_changes},
    story::Story,
};
use crate::game::{
    events::{GameEvent, Watcher},
    perception::Perception,
    world::Rulebook,
};

/// The entries of a film for one action. It is shared, since every save copies the whole film.
pub(crate) type Take = Arc<[FilmEntry]>;

/// What is remembered of the Descent under way. Unlike the `Recording`, it goes on when the rules change.
#[derive(Resource, Debug, Clone, Default, PartialEq)]
pub(crate) struct Memoir {
    pub film: Vec<Take>,
    pub story: Story,
}

/// How far the `Memoir` has followed the game's events.
#[derive(Resource)]
pub(crate) struct Chronicler {
    cursor: MessageCursor<GameEvent>,
    last_seen: Option<Arc<Perception>>,
}

/// Carries `memoir` on from the next event, unless only a program is watching.
pub(crate) fn keep_memoir(world: &mut World, memoir: Memoir) {
    world.insert_resource(memoir);
    if !world.resource::<Watcher>().is_a_program {
        let cursor = world.resource::<Messages<GameEvent>>().get_cursor_current();
        world.insert_resource(Chronicler { cursor, last_seen: None });
    }
}

/// Adds all that has happened since the last time, as one take.
pub(crate) fn add_to_memoir(world: &mut World) {
    world.try_resource_scope(|world, mut chronicler: Mut<Chronicler>| {
        let rules = world.resource::<Rulebook>().clone();
        let events: Vec<_> = chronicler.cursor.read(world.resource()).cloned().collect();
        let (mut memoir, mut take) = (world.resource_mut::<Memoir>(), Vec::new());
        memoir.story.follow(&rules, chronicler.last_seen.as_deref(), &events);
        for event in events {
            take.extend(entry_for(&event));
            if let GameEvent::Perceived(now) = event {
                film_changes(chronicler.last_seen.as_deref(), &now, &mut take);
                chronicler.last_seen = Some(now);
            }
        }
        chronicler.last_seen.iter().for_each(|now| memoir.story.count_score(&rules, now));
        memoir.film.extend((!take.is_empty()).then(|| take.into()));
    });
}
