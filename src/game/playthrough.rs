//! A game played with no window, by a bot, a replay or a test.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    actions::{PlayerAction, Prompt},
    agenda::{Agenda, CallSystem},
    audit::audit,
    events::{Ending, GameEvent, Watcher},
    new_game::NewGame,
    perception::Perception,
    senses::perceive,
    state::headless_world,
    take_action::take_action,
    world::{Clock, Rulebook},
};
use crate::rules::{Fault, Rules};

/// A game with no window, which runs the same systems as any other, as fast as they go.
pub struct Playthrough {
    world: World,
    fault: Option<Fault>,
}

impl Playthrough {
    /// Starts a [`NewGame`], or loads a `Save`.
    pub fn new(rules: Arc<Rules>, start: impl Command<Out = ()>) -> Self {
        let mut world = headless_world(rules);
        world.resource_mut::<Watcher>().is_a_program = true;
        start.apply(&mut world);
        Self { world, fault: None }
    }

    /// Has the games from the next on filmed, as they are in a window, so that their replays hold what was seen.
    pub(crate) fn film(&mut self) {
        self.world.resource_mut::<Watcher>().is_a_program = false;
    }

    /// Begins another game, which is quicker than making a new playthrough.
    pub fn restart(&mut self, game: NewGame) {
        game.apply(&mut self.world);
        self.fault = None;
    }

    /// Performs one action, and all that follows from it.
    pub fn act(&mut self, action: PlayerAction) {
        take_action(&mut self.world, action);
        for event in self.world.resource_mut::<Messages<GameEvent>>().drain() {
            if let GameEvent::Faulted(fault) = event {
                self.fault.get_or_insert(fault);
            }
        }
        self.world.clear_trackers();
    }

    /// The world that holds the game, for `Save::of`.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub(super) fn rules(&self) -> Rulebook {
        self.world.resource::<Rulebook>().clone()
    }

    /// What the player knows.
    pub fn known(&mut self) -> Perception {
        self.world.call(perceive, ())
    }

    /// The question that is waiting for an answer.
    pub fn prompt(&self) -> Option<&Prompt> {
        self.world.resource::<Agenda>().prompt.as_ref()
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<&Ending> {
        self.world.get_resource()
    }

    /// The turns that have passed.
    pub fn turn(&self) -> i64 {
        self.world.resource::<Clock>().turn
    }

    /// The first rule that went wrong in play.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// Checks the game's invariants on every level, and describes the first that is broken.
    pub fn audit(&mut self) -> Result<(), String> {
        audit(&mut self.world)
    }
}
