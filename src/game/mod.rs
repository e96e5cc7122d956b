//! The game itself: components, and systems that react to [`PlayerAction`]s with [`GameEvent`]s.
//! Nothing here knows of rendering, input or wall time.

mod action;
mod audience;
mod bookmark;
pub(crate) mod bot;
mod demo;
mod dungeon;
pub(crate) mod ending;
pub(crate) mod event;
mod flow;
pub(crate) mod hero;
pub(crate) mod monster;
pub(crate) mod perception;
pub(crate) mod playthrough;
mod restock;
pub(crate) mod route;
mod sandbox;
pub(crate) mod save;
pub(crate) mod scene;
mod setup;
pub(crate) mod trial;
pub(crate) mod ways;
pub(crate) mod world;

use std::sync::Arc;

pub use action::{Answer, Control, Direction, PlayerAction};
use bevy::prelude::*;
#[doc(hidden)]
pub use bot::{Bot, Style};
pub use event::{GameEvent, Prompt};
pub use hero::{Health, Hero, Intrinsics};
pub use monster::Monster;
pub use perception::Perception;
#[doc(hidden)]
pub use playthrough::Playthrough;
#[doc(hidden)]
pub use scene::Scene;
pub use setup::NewGame;
#[doc(hidden)]
pub use trial::{Counts, Trial};
pub use world::{CarriedBy, Carrying, CrystalBall, Feature, Fountain, Map, Position, Uid};

use crate::rules::Rules;

/// Plays the game: write [`PlayerAction`]s and read [`GameEvent`]s. Queue a [`NewGame`] to begin.
pub struct GamePlugin {
    /// The rules to begin with.
    pub rules: Arc<Rules>,
}

/// Where, in `Update`, actions are turned into events.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GameSystems;

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(Rulebook(self.rules.clone()))
            .add_message::<PlayerAction>()
            .add_message::<GameEvent>()
            .init_resource::<world::Uids>()
            .init_resource::<world::Occupants>()
            .init_resource::<flow::Effort>()
            .init_resource::<NextRules>()
            .add_systems(
                Update,
                (action::take_actions, flow::adopt_next_rules)
                    .chain()
                    .in_set(GameSystems)
                    .run_if(resource_exists::<Map>),
            );
    }
}

/// A world for games that nobody sees. It is driven directly, since running a schedule from inside
/// another's system can wait for ever on the threads that they share.
fn backstage(rules: Arc<Rules>) -> World {
    let mut app = App::empty();
    app.add_plugins(GamePlugin { rules });
    std::mem::take(app.world_mut())
}

/// The rules in force.
#[derive(Resource, Deref, Clone)]
pub struct Rulebook(pub(crate) Arc<Rules>);

/// Rules that will come into force, whole, as soon as no prompt is waiting for an answer.
#[derive(Resource, Default)]
pub struct NextRules(Option<Rules>);

impl NextRules {
    /// Queues `rules`, in place of any already waiting.
    pub fn set(&mut self, rules: Rules) {
        self.0 = Some(rules);
    }
}
