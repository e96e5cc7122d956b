//! A game played with no window, by a bot, a replay or a test.

use std::{collections::BTreeSet, sync::Arc};

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use super::{
    actions::{PlayerAction, Prompt},
    agenda::{Agenda, CallSystem},
    events::{Ending, GameEvent, Watcher},
    intrinsics::{Intrinsics, intrinsics_from_sources},
    inventory::{InventorySummary, summary_of_inventory},
    new_game::NewGame,
    perception::Perception,
    senses::{find_stale_square, perceive},
    state::headless_world,
    take_action::take_action,
    world::{CarriedBy, Clock, Health, Position, Rulebook, Uid},
};
use crate::rules::{Fault, ItemStack, Rules};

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
        if let Some(square) = self.world.call(find_stale_square, ()) {
            return Err(format!("what is remembered of {square} is not what is seen there"));
        }
        let due = (
            self.world.call(intrinsics_from_sources, ()),
            self.world.call(summary_of_inventory, ()),
        );
        self.world.call(audit, due)
    }
}

fn audit(
    In(due): In<(Intrinsics, InventorySummary)>,
    derived: Single<(&Intrinsics, &InventorySummary)>,
    actors: Query<&Position, (With<Health>, Allow<Disabled>)>,
    items: Query<(&Uid, &ItemStack, Has<Position>, Option<&CarriedBy>), Allow<Disabled>>,
) -> Result<(), String> {
    let mut taken = BTreeSet::new();
    if let Some(at) = actors.iter().find(|at| !taken.insert((at.level, at.square.to_array()))) {
        return Err(format!("two actors stand on {}", at.square));
    }
    for (uid, item, is_lying, carrier) in &items {
        if is_lying == carrier.is_some() || carrier.is_some_and(|by| !actors.contains(by.0)) {
            return Err(format!(
                "the item {uid:?}, a `{}`, is not in exactly one place",
                item.kind
            ));
        }
    }
    match *derived {
        (held, _) if *held != due.0 => Err("the intrinsics differ from their sources".to_owned()),
        (_, summary) if *summary != due.1 => {
            Err("the inventory differs from its summary".to_owned())
        }
        _ => Ok(()),
    }
}
