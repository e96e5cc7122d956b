//! Works out the `InventorySummary`.

use bevy::prelude::*;

use super::contents::Inventory;
use crate::{
    game::world::{InventoryEntry, InventorySummary, Rulebook},
    rules::eval::ItemFacts,
};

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
    let luck_of = |is_in_a_slot: bool| {
        let rules = &rules;
        let lucky = items().filter(move |(_, def)| {
            def.luck.is_some() && rules.slot_tag_of(def).is_some() == is_in_a_slot
        });
        lucky.map(move |(it, def)| it.item.evaluate_expr(rules, def.luck.as_ref()))
    };
    let stones =
        luck_of(false).sum::<i64>().signum() * luck_of(false).map(i64::abs).max().unwrap_or(0);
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
        luck: stones + luck_of(true).sum::<i64>(),
        lamplight: lamps.map(|light| light.reveals).max().unwrap_or(0),
    }
}
