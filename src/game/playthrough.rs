//! A game played with no window, by a bot, a replay or a test.

use std::{collections::BTreeSet, sync::Arc};

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use super::{
    Rulebook,
    action::{self, PlayerAction},
    audience::{Unattended, perceive},
    backstage,
    ending::Ending,
    event::{GameEvent, Prompt},
    flow::{Agenda, Call, Clock},
    hero::{Health, Intrinsics, Kit, due_intrinsics, due_kit},
    perception::Perception,
    save::Save,
    setup::NewGame,
    world::{CarriedBy, Position, Uid, forgotten},
};
use crate::rules::{Fault, Item, Rules};

/// A game that runs through the same systems as any other, as fast as they go.
pub struct Playthrough {
    world: World,
    fault: Option<Fault>,
}

impl Playthrough {
    /// Begins with a [`NewGame`], or takes up a [`Save`].
    pub fn new(rules: Arc<Rules>, start: impl Command<Out = ()>) -> Self {
        let mut world = backstage(rules);
        world.insert_resource(Unattended);
        start.apply(&mut world);
        Self { world, fault: None }
    }

    /// Begins another game, which is quicker than making a new playthrough.
    pub fn restart(&mut self, game: NewGame) {
        game.apply(&mut self.world);
        self.fault = None;
    }

    /// Does one thing, and all that follows from it.
    pub fn act(&mut self, action: PlayerAction) {
        action::take(&mut self.world, action);
        for event in self.world.resource_mut::<Messages<GameEvent>>().drain() {
            if let GameEvent::Faulted(fault) = event {
                self.fault.get_or_insert(fault);
            }
        }
        self.world.clear_trackers();
    }

    pub(super) fn world(&self) -> &World {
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

    /// How it ended, if it has.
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

    /// The game as it stands, if it is a Descent.
    pub fn save(&self) -> Option<Save> {
        Save::of(&self.world)
    }

    /// Checks what must always hold, on every level, and says what does not.
    pub fn audit(&mut self) -> Result<(), String> {
        if let Some(square) = self.world.call(forgotten, ()) {
            return Err(format!("what is remembered of {square} is not what is seen there"));
        }
        let due = (self.world.call(due_intrinsics, ()), self.world.call(due_kit, ()));
        self.world.call(audit, due)
    }
}

fn audit(
    In(due): In<(Intrinsics, Kit)>,
    derived: Single<(&Intrinsics, &Kit)>,
    actors: Query<&Position, (With<Health>, Allow<Disabled>)>,
    items: Query<(&Uid, &Item, Has<Position>, Option<&CarriedBy>), Allow<Disabled>>,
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
        (_, kit) if *kit != due.1 => Err("the pack differs from what is reckoned of it".to_owned()),
        _ => Ok(()),
    }
}
