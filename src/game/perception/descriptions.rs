//! What the player is told about an item or a way, given what they have and know.

use super::snapshot::Perception;
use crate::rules::{Item, Rules, Stat, defs::Label, describe::Describer, eval::Way};

impl Perception {
    pub(crate) fn describer<'a>(&'a self, rules: &'a Rules) -> Describer<'a> {
        Describer { rules, facts: &self.facts }
    }

    /// What an item does and, if it is gear that is not in use, how it compares with what is.
    pub(crate) fn about_item(&self, rules: &Rules, item: Item, is_in_use: bool) -> Vec<String> {
        let (describer, def) = (self.describer(rules), &rules.items[item.kind]);
        let in_use = self
            .inventory
            .iter()
            .filter(|it| it.equipped && rules.items[it.item.kind].slot == def.slot);
        let rivals: Vec<_> = in_use.filter(|_| !is_in_use).collect();
        let is_full = rivals.len() >= def.slot_holds as usize;
        let comparisons =
            rivals.iter().filter(|_| is_full).map(|it| describer.comparison(item, it.item));
        describer.item(item).into_iter().chain(comparisons).collect()
    }

    /// What lies down a way onward: how far, its threat and its prey.
    pub(crate) fn about_way(&self, rules: &Rules, way: &Way) -> Vec<String> {
        if !way.is_onward || way.is_shut {
            return Vec::new();
        }
        let drop = way.to.depth - self.stat(Stat::Depth);
        let drop = (drop > 1).then(|| rules.label_with(Label::DropsLevels, &[&drop]));
        self.describer(rules).floor(&rules.floors[way.to.floor]).into_iter().chain(drop).collect()
    }
}
