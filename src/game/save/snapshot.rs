//! `Snapshot`: the state of a game, with what a save needs to outlive a change in the rules.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    game::{
        state::{GameState, StateComponent},
        world::Rulebook,
    },
    rules::{
        Id,
        defs::{Footing, RoleDef, TerrainDef},
    },
};

/// A game's state, as a save keeps it.
#[derive(Debug, Clone)]
pub(super) struct Snapshot {
    pub state: GameState,
    /// Each terrain's footing (such as firm or water), so that a like one can stand in if a pack removes it.
    pub footings: BTreeMap<Id<TerrainDef>, Footing>,
}

impl Snapshot {
    pub(super) fn of(world: &World) -> Self {
        let terrains = world.resource::<Rulebook>().terrains.values_with_retired();
        Self {
            state: GameState::of(world),
            footings: terrains.map(|def| (def.id, def.footing)).collect(),
        }
    }

    pub(super) fn role(&self) -> Option<Id<RoleDef>> {
        let mut parts = self.state.things.iter().flat_map(|thing| &thing.parts);
        parts
            .find_map(|part| if let StateComponent::HeroRole(role) = part { role.id } else { None })
    }

    /// Whether there is exactly one hero, with the components that have no default.
    pub(super) fn has_one_whole_hero(&self) -> bool {
        let mut heroes = self.state.things.iter().filter(|thing| thing.is_hero());
        let is_vital = |part: &&StateComponent| {
            matches!(
                part,
                StateComponent::HeroRole(_)
                    | StateComponent::Attributes(_)
                    | StateComponent::Position(_)
            )
        };
        heroes.next().is_some_and(|hero| hero.parts.iter().filter(is_vital).count() == 3)
            && heroes.next().is_none()
    }
}
