//! A cached summary of the inventory, which is read far more often than it changes.

use std::sync::Arc;

use bevy::prelude::*;

use super::contents::Inventory;
use crate::{
    game::{perception::InventoryEntry, world::Rulebook},
    rules::eval::ItemFacts,
};

/// A cache of the hero's items and the armour, Luck and light that they give. Derived, and never saved.
#[derive(Component, Debug, Clone, Default, PartialEq)]
pub(crate) struct InventorySummary {
    /// The items, in the order of their letters.
    pub entries: Arc<[InventoryEntry]>,
    pub carried: Arc<[ItemFacts]>,
    pub armour: i64,
    pub luck: i64,
    /// How many squares the best carried light reveals in the dark.
    pub lamplight: u8,
}

pub(crate) fn summarise_inventory(
    rules: Res<Rulebook>,
    inventory: Inventory,
    mut summary: Single<&mut InventorySummary>,
) {
    **summary = summary_of_inventory(rules, inventory);
}

/// Computes the summary afresh from the inventory, without storing it.
pub(crate) fn summary_of_inventory(rules: Res<Rulebook>, inventory: Inventory) -> InventorySummary {
    let mut contents = inventory.contents();
    let carried = contents
        .iter()
        .map(|it| ItemFacts { item: it.item, carried: true, equipped: it.equipped })
        .collect();
    contents.sort_by_key(|it| (it.letter.is_uppercase(), it.letter));
    let items = || contents.iter().map(|it| (it, &rules.items[it.item.kind]));
    let charms = || items().map(|(it, def)| it.item.evaluate_expr(&rules, def.luck.as_ref()));
    let worn = items().filter(|(it, _)| it.equipped);
    let lamps = contents.iter().filter_map(|it| it.item.light(&rules));
    InventorySummary {
        entries: contents
            .iter()
            .map(|it| InventoryEntry {
                uid: it.uid,
                letter: it.letter,
                item: it.item,
                equipped: it.equipped,
            })
            .collect(),
        carried,
        armour: worn.map(|(it, def)| it.item.evaluate_expr(&rules, def.armour.as_ref())).sum(),
        luck: charms().sum::<i64>().signum() * charms().map(i64::abs).max().unwrap_or(0),
        lamplight: lamps.map(|light| light.reveals).max().unwrap_or(0),
    }
}
