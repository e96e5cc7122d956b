//! What carries over from one try to the next, when an action is repeated.

use crate::rules::{
    defs::ItemRole,
    eval::{Facts, FeatureFacts},
    item::Item,
};

/// The state of the feature and the items, which carries over from one try of a repeated action to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ItemsAndFeature {
    pub feature: Option<FeatureFacts>,
    /// The item acted on, and the tool used on it.
    pub items: [Option<Item>; 2],
}

impl ItemsAndFeature {
    pub(crate) fn of(facts: &Facts) -> Self {
        let items =
            [ItemRole::Item, ItemRole::With].map(|role| facts.item(role).map(|held| held.item));
        Self { feature: facts.feature, items }
    }
}
