//! The odds of an action, from what the player knows.

use bevy::prelude::*;

use super::snapshot::{FeatureBeside, Perception};
use crate::{
    game::{actions::Action, grid::distance, world::InventoryEntry},
    rules::{
        Fault, Id, Item, Rules, Stat, Verb,
        defs::{FormulaInput, Hook, ItemRole, MonsterDef, PlaceTaken},
        eval::{Facts, FeatureFacts, FoeFacts, ItemFacts},
        odds::{Chance, Odds, OddsQuery, chance_to_be_hit, chance_to_hit},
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
        let beside =
            self.target_of(rules, Action::new(verb)).map(|(_, spot)| spot).unwrap_or_default();
        let gamble = Gamble { item, ..Gamble::new(verb) }.at(beside);
        Some(self.query(rules, gamble)?.weigh(rules))
    }

    /// The carried items that `verb` can be done to.
    pub(crate) fn items_for<'a>(
        &'a self,
        rules: &'a Rules,
        verb: Verb,
    ) -> impl Iterator<Item = InventoryEntry> + 'a {
        self.inventory
            .iter()
            .copied()
            .filter(move |entry| rules.items[entry.item.kind].takes(rules, verb))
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
        let takes = rules.takes(gamble.trigger);
        let is_an_attack = gamble.trigger == Hook::Attack.into();
        let is_there =
            is_an_attack || takes.is_aimed() || takes.looks_beside(gamble.item.is_some());
        let asker = gamble.tool.or(gamble.item).and_then(|it| rules.items[it.kind].first_choice());
        (facts.verb, facts.sought, facts.choice) =
            (gamble.trigger.verb(), gamble.sought, gamble.choice().or(asker));
        facts.replies.extend(gamble.reply);
        facts.terrain = gamble.terrain.filter(|_| is_there);
        facts.foe = gamble
            .monster
            .filter(|_| is_there)
            .and_then(|kind| self.foe_of_kind(rules, kind, gamble));
        if is_an_attack && gamble.item.is_none() {
            facts.hold(ItemRole::Item, self.weapon(rules));
        }
        if takes.gold {
            facts.set_local(FormulaInput::Value.id(), self.stat(Stat::Gold));
        }
        if takes.is_aimed() {
            let square = gamble.square.or(gamble.aim.map(|offset| self.hero.square + offset));
            let gap = square.map_or(1, |square| distance(square, self.hero.square));
            facts.set_local(FormulaInput::Distance.id(), gap.into());
        }
        let query = |facts| OddsQuery {
            is_aimed: takes.place == PlaceTaken::Direction,
            ..OddsQuery::certain(script, facts, self.mode())
        };
        Some(match (gamble.feature.filter(|_| is_there), self.feature_of(gamble)) {
            (Some(_), Some(feature)) => {
                query(facts.beside(Some(feature.facts))).with_magic(feature.magic.as_ref())
            }
            (Some(kind), None) => {
                let query = query(facts.beside(Some(FeatureFacts::blank(kind))));
                match query.new_feature(rules, kind) {
                    Some(cases) => OddsQuery { cases, ..query },
                    None => query.with_magic(None),
                }
            }
            (None, _) => query(facts.beside(None)),
        })
    }

    /// The monster of this kind on the square that `gamble` means, or else the nearest in reach, or else a new one.
    fn foe_of_kind(&self, rules: &Rules, kind: Id<MonsterDef>, gamble: Gamble) -> Option<FoeFacts> {
        let (gap, reach) =
            (|square| distance(square, self.hero.square), rules.reach_of(gamble.trigger));
        let of_its_kind =
            self.monsters.iter().filter(|it| it.facts.is_some_and(|it| it.kind == kind));
        let nearest = of_its_kind
            .filter(|it| gap(it.square) <= reach)
            .min_by_key(|it| (Some(it.square) != gamble.square, gap(it.square)));
        let def = rules.monsters.get(kind)?;
        let fresh =
            || FoeFacts::fresh(def, def.typical_hp(rules, self.facts.clone(), def.level.into()));
        Some(nearest.and_then(|it| it.facts).unwrap_or_else(fresh))
    }

    /// The feature beside the hero that `gamble` is done at, if there is one of its kind.
    pub(crate) fn feature_of(&self, gamble: Gamble) -> Option<&FeatureBeside> {
        let of_its_kind = self.beside.iter().filter(|it| Some(it.facts.kind) == gamble.feature);
        of_its_kind.min_by_key(|it| Some(it.square) != gamble.square)
    }

    fn weapon(&self, rules: &Rules) -> Option<ItemFacts> {
        let mut carried = self.inventory.iter();
        carried
            .find(|it| it.equipped && rules.items[it.item.kind].is_weapon())
            .map(InventoryEntry::facts)
    }

    /// The facts of a blow between the hero and `foe`.
    pub(crate) fn facing(&self, rules: &Rules, foe: FoeFacts) -> Facts {
        let mut facts = self.facts.clone().holding(ItemRole::Item, self.weapon(rules));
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
