//! The odds of an action, from what the player knows.

use bevy::prelude::*;

use super::snapshot::{FeatureBeside, Perception};
use crate::{
    game::world::InventoryEntry,
    rules::{
        Fault, Item, Rules, Verb,
        defs::ItemRole,
        eval::{Facts, FeatureFacts, FoeFacts, ItemFacts},
        odds::{Chance, Odds, OddsQuery, chance_to_be_hit, chance_to_hit},
        script_id::ScriptId,
        situation::Gamble,
    },
};

impl Perception {
    /// The odds of doing `verb` to `item`, or to the feature beside the hero, if that can be done.
    pub fn odds(
        &self,
        rules: &Rules,
        verb: Verb,
        item: Option<Item>,
    ) -> Option<Result<Odds, Fault>> {
        let feature = self.features_for(rules, verb).next().map(|it| it.facts.kind);
        let gamble = Gamble { item, feature, ..Gamble::new(verb) };
        Some(self.query(rules, gamble)?.weigh(rules))
    }

    /// The carried items that `verb` can be done to.
    pub(crate) fn items_for<'a>(
        &'a self,
        rules: &'a Rules,
        verb: Verb,
    ) -> impl Iterator<Item = InventoryEntry> + 'a {
        self.inventory.iter().copied().filter(move |entry| rules.items[entry.item.kind].takes(verb))
    }

    /// What to weigh for `gamble`. An item that is not carried is taken to be, and a feature that is not at hand to be new.
    pub(crate) fn query(&self, rules: &Rules, gamble: Gamble) -> Option<OddsQuery> {
        let as_carried = |item| {
            let entry = self.inventory.iter().find(|entry| entry.item == item);
            entry.map_or(ItemFacts::in_inventory(item), InventoryEntry::facts)
        };
        let mut facts = (self.facts.clone())
            .holding(ItemRole::Item, gamble.item.map(as_carried))
            .holding(ItemRole::With, gamble.tool.map(as_carried));
        let script = gamble.script(rules)?;
        let query = |facts| OddsQuery::certain(script, facts, self.mode());
        Some(match script {
            ScriptId::Feature(..) if let Some(feature) = self.feature_of(gamble) => {
                query(facts.beside(Some(feature.facts))).with_magic(feature.magic.as_ref())
            }
            ScriptId::Feature(kind, _) => {
                let query = query(facts.beside(Some(FeatureFacts { kind, flags: default() })));
                match query.new_feature(rules, kind) {
                    Some(cases) => OddsQuery { cases, ..query },
                    None => query.with_magic(None),
                }
            }
            ScriptId::Item(kind, _) => {
                facts.choice = gamble.choice.or(rules.items[kind].first_choice());
                facts.sought = gamble.sought;
                query(facts.beside(None))
            }
            _ => query(facts.beside(None)),
        })
    }

    /// The feature beside the hero that `gamble` is done at, if there is one of its kind.
    pub(crate) fn feature_of(&self, gamble: Gamble) -> Option<&FeatureBeside> {
        let of_its_kind = self.beside.iter().filter(|it| Some(it.facts.kind) == gamble.feature);
        of_its_kind.min_by_key(|it| Some(it.square) != gamble.square)
    }

    /// The facts of a blow between the hero and `foe`.
    pub(super) fn facing(&self, rules: &Rules, foe: FoeFacts) -> Facts {
        let weapon =
            self.inventory.iter().find(|it| it.equipped && rules.items[it.item.kind].is_weapon());
        let mut facts =
            self.facts.clone().holding(ItemRole::Item, weapon.map(InventoryEntry::facts));
        facts.foe = Some(foe);
        facts
    }

    /// The chances that the hero hits the monster on a square, and that its first blow hits the hero.
    pub(crate) fn hit_chances_at(
        &self,
        rules: &Rules,
        square: IVec2,
    ) -> Option<(Chance, Option<Chance>)> {
        let facts =
            self.facing(rules, self.monsters.iter().find(|known| known.square == square)?.facts?);
        Some((chance_to_hit(rules, &facts)?, chance_to_be_hit(rules, &facts)))
    }
}
