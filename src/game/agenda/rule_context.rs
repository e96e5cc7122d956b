//! What a running rule is about: its item, its feature and its foe.

use bevy::prelude::{Deref, *};

use crate::{
    game::{grid::Direction, world::Uid},
    rules::{
        Id, Tone,
        defs::{Choice, ItemRole},
    },
};

/// What a rule is about.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct RuleContext {
    pub item: Option<Uid>,
    pub with: Option<Uid>,
    pub feature: Option<Uid>,
    pub foe: Option<Uid>,
    pub sought: Option<char>,
    pub choice: Option<Id<Choice>>,
    pub direction: Option<Direction>,
    /// What the rule reads as `$value`.
    pub value: Option<i64>,
    /// A foe that dies of this was not killed by the hero.
    pub is_not_the_heros_doing: bool,
    /// Where the feature or foe was, which outlasts them.
    pub source: Option<IVec2>,
    /// Only the rule that the player set going records outcomes.
    pub records_outcomes: bool,
    /// A rule run for each of many things shows no animations.
    pub quiet: bool,
}

impl RuleContext {
    pub(crate) fn item_in(&self, role: ItemRole) -> Option<Uid> {
        match role {
            ItemRole::Item => self.item,
            ItemRole::With => self.with,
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
