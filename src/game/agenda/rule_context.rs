//! What a running rule is about: its item, its feature and its foe.

use bevy::prelude::{Deref, *};

use crate::{
    game::{grid::Direction, world::Uid},
    rules::{
        Id, Tone, Verb,
        defs::{Choice, ItemRole, TerrainDef},
    },
};

/// The item, feature and monster (the "foe") that a running rule acts on, and how it was aimed.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct RuleContext {
    pub item: Option<Uid>,
    pub with: Option<Uid>,
    /// The item that bends or reacts.
    pub own: Option<Uid>,
    pub feature: Option<Uid>,
    pub foe: Option<Uid>,
    pub terrain: Option<Id<TerrainDef>>,
    pub verb: Option<Verb>,
    /// The square that the player aimed at or picked.
    pub square: Option<IVec2>,
    pub sought: Option<char>,
    pub choice: Option<Id<Choice>>,
    pub direction: Option<Direction>,
    /// What the rule reads as `$value`.
    pub value: Option<i64>,
    /// A foe that dies of this was not killed by the hero.
    pub is_not_the_heros_doing: bool,
    /// Whether it runs on account of one of the foe's `attacks`.
    pub is_the_foes_attack: bool,
    /// The square of the feature or foe, kept in case it is removed.
    pub source: Option<IVec2>,
    /// Whether outcomes are reported. True only for the rule that the player's action started.
    pub records_outcomes: bool,
    /// Suppresses animations, as when a rule is run for each of many things.
    pub quiet: bool,
}

impl RuleContext {
    pub(crate) fn item_in(&self, role: ItemRole) -> Option<Uid> {
        match role {
            ItemRole::Item => self.item,
            ItemRole::With => self.with,
            ItemRole::Own => self.own,
        }
    }

    pub(crate) fn set_item(&mut self, role: ItemRole, item: Option<Uid>) {
        match role {
            ItemRole::Item => self.item = item,
            ItemRole::With => self.with = item,
            ItemRole::Own => self.own = item,
        }
    }

    pub(crate) fn foe(foe: Uid, at: IVec2) -> Self {
        Self { foe: Some(foe), source: Some(at), ..default() }
    }

    pub(crate) fn quietly_for_item(item: Uid) -> Self {
        Self { item: Some(item), quiet: true, ..default() }
    }
}

/// The context and tone of the effect being applied.
#[derive(Resource, Debug, Default, Deref)]
pub(crate) struct CurrentEffect {
    #[deref]
    pub context: RuleContext,
    pub tone: Tone,
}
