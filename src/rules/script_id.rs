//! `ScriptId`: the name of a list of steps, such as what a fountain does on `Quaff`.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::{
    defs::{
        FeatureDef, Hook, IntrinsicDef, ItemDef, MonsterDef, Outcome, RuleDef, Step, Trigger,
        Visit, Walk,
    },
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

    /// Every step and row of the script, and of each rule that it runs. A rule is followed only once.
    pub(crate) fn visits(self, rules: &Rules) -> impl Iterator<Item = Visit<'_>> {
        let (mut walk, mut followed) = (Walk::new(self.steps(rules)), BTreeSet::new());
        std::iter::from_fn(move || {
            let visit = walk.next()?;
            if let Visit::Step(Step::Run(id)) = visit
                && followed.insert(*id)
            {
                walk.enter(&rules.rules[*id].then);
            }
            Some(visit)
        })
    }

    /// Whether the script lists an outcome or gives an intrinsic, and so has a table of odds.
    pub(crate) fn has_outcomes(self, rules: &Rules) -> bool {
        self.visits(rules).any(|visit| match visit {
            Visit::Row(row) => row.label.is_some(),
            Visit::Step(step) => matches!(
                step,
                Step::Grant(_) | Step::GrantFor(..) | Step::Bestow(..) | Step::Absorb(_)
            ),
        })
    }

    /// Each `file:line` at which the script has a row for `outcome`. With no such row, the script's own line.
    pub(crate) fn lines_of(self, rules: &Rules, outcome: Id<Outcome>) -> Vec<&str> {
        let lines = |script: Self| {
            let (kind, id) = script.owner();
            rules.lines.get(&(kind, id.to_owned()))
        };
        let run = self.visits(rules).filter_map(|visit| match visit {
            Visit::Step(Step::Run(id)) => Some(Self::Rule(*id)),
            _ => None,
        });
        let rows = [self].into_iter().chain(run).filter_map(lines).flat_map(|it| &it.rows);
        let found: IndexSet<_> =
            rows.filter(|(id, _)| id == outcome.as_str()).map(|(_, line)| line.as_str()).collect();
        let own = lines(self).filter(|_| found.is_empty()).map(|it| it.own.as_str());
        found.into_iter().chain(own).collect()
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

impl ItemDef {
    /// The steps that randomise a new item of this kind, if it has any.
    pub(crate) fn generator(&self) -> Option<ScriptId> {
        self.on.has(Hook::Generate).then_some(ScriptId::Item(self.id, Hook::Generate.into()))
    }
}
