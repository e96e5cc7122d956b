//! The odds of an action, from what the player knows.

use bevy::prelude::*;

use super::snapshot::{InventoryEntry, Perception};
use crate::rules::{
    Fault, Item, Rules, Verb,
    defs::ItemRole,
    eval::ItemFacts,
    odds::{Chance, Odds, OddsQuery, chance_to_be_hit, chance_to_hit},
    script_id::ScriptId,
};

impl Perception {
    /// The odds of doing `verb` to `item`, or to the feature beside the hero, if that can be done.
    pub fn odds(
        &self,
        rules: &Rules,
        verb: Verb,
        item: Option<Item>,
    ) -> Option<Result<Odds, Fault>> {
        let carried = |item| {
            self.inventory.iter().find(|entry| entry.item == item).map(InventoryEntry::facts)
        };
        let item = item.map(|item| carried(item).unwrap_or(ItemFacts::in_inventory(item)));
        Some(self.query(rules, verb, item)?.weigh(rules))
    }

    /// The carried items that `verb` can be done to.
    pub(crate) fn items_for<'a>(
        &'a self,
        rules: &'a Rules,
        verb: Verb,
    ) -> impl Iterator<Item = InventoryEntry> + 'a {
        self.inventory.iter().copied().filter(move |entry| rules.items[entry.item.kind].takes(verb))
    }

    pub(crate) fn query(
        &self,
        rules: &Rules,
        verb: Verb,
        item: Option<ItemFacts>,
    ) -> Option<OddsQuery> {
        let (mode, spec) = (self.mode(), verb.spec());
        let mut facts = self.facts.clone().holding(ItemRole::Item, item);
        if let Some(rule) = spec.rule {
            return Some(OddsQuery::certain(ScriptId::Rule(rule.id()), facts.beside(None), mode));
        }
        if let Some(held) = item.filter(|_| spec.takes.runs_the_items_steps()) {
            facts.choice = rules.items.get(held.item.kind)?.first_choice();
            return Some(OddsQuery::certain(
                ScriptId::Item(held.item.kind, verb.into()),
                facts.beside(None),
                mode,
            ));
        }
        let script = ScriptId::Feature(self.facts.feature?.kind, verb.into());
        self.offers(rules, verb)
            .then(|| OddsQuery::certain(script, facts, mode).with_magic(self.magic_chance()))
    }

    /// The chances that the hero hits the monster on a square, and that its first blow hits the hero.
    pub(crate) fn hit_chances_at(
        &self,
        rules: &Rules,
        square: IVec2,
    ) -> Option<(Chance, Option<Chance>)> {
        let weapon =
            self.inventory.iter().find(|it| it.equipped && rules.items[it.item.kind].is_weapon());
        let mut facts =
            self.facts.clone().holding(ItemRole::Item, weapon.map(InventoryEntry::facts));
        facts.foe = Some(self.monsters.iter().find(|known| known.square == square)?.facts?);
        Some((chance_to_hit(rules, &facts)?, chance_to_be_hit(rules, &facts)))
    }
}
