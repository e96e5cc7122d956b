//! `ScriptId`: the name of a list of steps, such as what a fountain does on `Quaff`.

use super::{
    defs::{FeatureDef, IntrinsicDef, ItemDef, MonsterDef, RuleDef, Step, Trigger},
    id::{Id, Kind},
    rule_set::Rules,
};

/// Names one list of steps, such as a fountain's `Quaff`, so that a task can refer to it as plain data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ScriptId {
    Rule(Id<RuleDef>),
    Feature(Id<FeatureDef>, Trigger),
    Item(Id<ItemDef>, Trigger),
    Intrinsic(Id<IntrinsicDef>, Trigger),
    Monster(Id<MonsterDef>, Trigger),
    Attack(Id<MonsterDef>, usize),
}

impl ScriptId {
    pub(crate) fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        let features = rules.features.values();
        let features =
            features.flat_map(|def| def.on.keys().map(|trigger| Self::Feature(def.id, trigger)));
        let items = rules.items.values();
        let items = items.flat_map(|def| def.on.keys().map(|trigger| Self::Item(def.id, trigger)));
        let intrinsics = rules.intrinsics.values();
        let intrinsics = intrinsics
            .flat_map(|def| def.on.keys().map(|trigger| Self::Intrinsic(def.id, trigger)));
        let monsters = rules.monsters.values();
        let monsters =
            monsters.flat_map(|def| def.on.keys().map(|trigger| Self::Monster(def.id, trigger)));
        let attacks = rules.monsters.values();
        let attacks =
            attacks.flat_map(|def| (0..def.attacks.len()).map(|nth| Self::Attack(def.id, nth)));
        rules
            .rules
            .values()
            .map(|def| Self::Rule(def.id))
            .chain(features)
            .chain(items)
            .chain(intrinsics)
            .chain(monsters)
            .chain(attacks)
    }

    /// The steps referred to. Empty if the definition has none for this trigger or attack.
    pub(crate) fn steps(self, rules: &Rules) -> &[Step] {
        let steps = match self {
            Self::Rule(id) => Some(&rules.rules[id].then),
            Self::Feature(id, trigger) => rules.features[id].on.get(trigger),
            Self::Item(id, trigger) => rules.items[id].on.get(trigger),
            Self::Intrinsic(id, trigger) => rules.intrinsics[id].on.get(trigger),
            Self::Monster(id, trigger) => rules.monsters[id].on.get(trigger),
            Self::Attack(id, nth) => rules.monsters[id].attacks.get(nth).map(|attack| &attack.then),
        };
        steps.map_or(&[], Vec::as_slice)
    }

    /// The kind and id of the definition in which the steps are written.
    pub(crate) fn owner(self) -> (&'static str, &'static str) {
        match self {
            Self::Rule(id) => (RuleDef::KIND, id.as_str()),
            Self::Feature(id, _) => (FeatureDef::KIND, id.as_str()),
            Self::Item(id, _) => (ItemDef::KIND, id.as_str()),
            Self::Intrinsic(id, _) => (IntrinsicDef::KIND, id.as_str()),
            Self::Attack(id, _) | Self::Monster(id, _) => (MonsterDef::KIND, id.as_str()),
        }
    }
}
