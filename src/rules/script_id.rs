//! `ScriptId`: the name of a list of steps, such as what a fountain does on `Quaff`.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::{
    defs::{
        Bend, Choice, FeatureDef, FloorDef, Hook, Influence, IntrinsicDef, ItemDef, MonsterDef,
        Outcome, Predicate, Reaction, RoleDef, RuleDef, RuleEvent, Step, Term, TerrainDef, Trigger,
        Triggers, Visit, Walk,
    },
    fault::Fault,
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
    Terrain(Id<TerrainDef>, Trigger),
    Attack(Id<MonsterDef>, usize),
    Bend(Influence, usize),
    Reaction(Influence, usize),
}

impl ScriptId {
    pub(crate) fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        fn each<T>(
            id: Id<T>,
            on: &Triggers,
            script: fn(Id<T>, Trigger) -> ScriptId,
        ) -> impl Iterator<Item = ScriptId> {
            on.keys().map(move |trigger| script(id, trigger))
        }
        let attacks = |def: &MonsterDef| {
            Vec::from_iter((0..def.attacks.len()).map(|nth| Self::Attack(def.id, nth)))
        };
        let influences = Influence::all(rules).flat_map(|it| {
            let (bends, reactions) = it.bends_and_reactions(rules);
            let bends = (0..bends.len()).map(move |nth| Self::Bend(it, nth));
            bends.chain((0..reactions.len()).map(move |nth| Self::Reaction(it, nth)))
        });
        (rules.rules.values().map(|def| Self::Rule(def.id)))
            .chain(rules.features.values().flat_map(|def| each(def.id, &def.on, Self::Feature)))
            .chain(rules.items.values().flat_map(|def| each(def.id, &def.on, Self::Item)))
            .chain(rules.intrinsics.values().flat_map(|def| each(def.id, &def.on, Self::Intrinsic)))
            .chain(rules.monsters.values().flat_map(|def| each(def.id, &def.on, Self::Monster)))
            .chain(rules.terrains.values().flat_map(|def| each(def.id, &def.on, Self::Terrain)))
            .chain(rules.monsters.values().flat_map(attacks))
            .chain(influences)
    }

    /// The key of an `on` map under which the steps are written, if they are.
    pub(crate) fn trigger(self) -> Option<Trigger> {
        use ScriptId::*;
        match self {
            Feature(_, it) | Item(_, it) | Intrinsic(_, it) | Monster(_, it) | Terrain(_, it) => {
                Some(it)
            }
            Rule(_) | Attack(..) | Bend(..) | Reaction(..) => None,
        }
    }

    /// What the steps react to, if they are a reaction's.
    pub(crate) fn event(self, rules: &Rules) -> Option<RuleEvent> {
        let Self::Reaction(influence, nth) = self else { return None };
        Some(influence.reactions(rules).get(nth)?.to)
    }

    /// The steps referred to. Empty if the definition has none for this trigger or attack.
    pub(crate) fn steps(self, rules: &Rules) -> &[Step] {
        let steps = match self {
            Self::Rule(id) => rules.rules.get(id).map(|def| &def.then),
            Self::Terrain(id, trigger) => rules.terrains[id].on.get(trigger),
            Self::Bend(it, nth) => return it.bends(rules).get(nth).map_or(&[], Bend::steps),
            Self::Reaction(it, nth) => it.reactions(rules).get(nth).map(|it| &it.then),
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
                walk.enter(Self::Rule(*id).steps(rules));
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
            Self::Terrain(id, _) => (TerrainDef::KIND, id.as_str()),
            Self::Bend(it, _) | Self::Reaction(it, _) => it.owner(),
        }
    }

    /// The `file:line` of the definition in which the steps are written.
    pub(crate) fn line(self, rules: &Rules) -> &str {
        let (kind, id) = self.owner();
        rules.lines.get(&(kind, id.to_owned())).map_or("", |it| &it.own)
    }

    /// The script in words, as in "the feature `sink`, on `Quaff`".
    pub(crate) fn described(self) -> String {
        let (kind, id) = self.owner();
        let part = match self {
            Self::Attack(_, nth) => format!(", in attack {}", nth + 1),
            Self::Bend(_, nth) => format!(", in bend {}", nth + 1),
            Self::Reaction(_, nth) => format!(", in reaction {}", nth + 1),
            _ => self.trigger().map(|it| format!(", on `{}`", it.spelling())).unwrap_or_default(),
        };
        format!("the {kind} `{id}`{part}")
    }

    /// A fault in play that is laid at the script's door.
    pub(crate) fn fault(self, rules: &Rules, cause: &str) -> Fault {
        Fault::new(format!("{}: {cause}, at {}", self.line(rules), self.described()))
    }

    /// The fault of a reaction that comes at the end of too long a chain.
    pub(crate) fn loop_fault(self, rules: &Rules) -> Fault {
        let cause = format!(
            "reactions set each other off more than {} deep, and were cut short",
            Reaction::MAX_CHAIN
        );
        self.fault(rules, &cause)
    }

    /// Whether a condition in the script, or in a rule that it runs, asks for one of these answers.
    pub(crate) fn reads_any_of(self, rules: &Rules, options: &[Id<Choice>]) -> bool {
        let reads =
            |term: &&Term| matches!(term, Term::Test(Predicate::Chose(it)) if options.contains(it));
        self.visits(rules).any(|visit| match visit {
            Visit::Step(step) => step.exprs().iter().any(|expr| expr.leaves().iter().any(reads)),
            Visit::Row(_) => false,
        })
    }
}

impl ItemDef {
    /// The steps that randomise a new item of this kind, if it has any.
    pub(crate) fn generator(&self) -> Option<ScriptId> {
        self.on.has(Hook::Generate).then_some(ScriptId::Item(self.id, Hook::Generate.into()))
    }
}

impl Influence {
    fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        (rules.roles.values().map(|def| Self::Role(def.id)))
            .chain(rules.monsters.values().map(|def| Self::Form(def.id)))
            .chain(rules.intrinsics.values().map(|def| Self::Intrinsic(def.id)))
            .chain(rules.items.values().map(|def| Self::Item(def.id)))
            .chain(rules.floors.values().map(|def| Self::Floor(def.id)))
    }

    /// Every bend in the rules, with its source and its index there.
    pub(crate) fn all_bends(rules: &Rules) -> impl Iterator<Item = (Self, usize, &Bend)> {
        let of =
            |it: Self| it.bends(rules).iter().enumerate().map(move |(nth, bend)| (it, nth, bend));
        Self::all(rules).flat_map(of)
    }

    pub(crate) fn bends_and_reactions(self, rules: &Rules) -> (&[Bend], &[Reaction]) {
        let lists = match self {
            Self::Role(id) => rules.roles.get(id).map(|it| (&it.bends, &it.reactions)),
            Self::Form(id) => rules.monsters.get(id).map(|it| (&it.bends, &it.reactions)),
            Self::Intrinsic(id) => rules.intrinsics.get(id).map(|it| (&it.bends, &it.reactions)),
            Self::Item(id) => rules.items.get(id).map(|it| (&it.bends, &it.reactions)),
            Self::Floor(id) => rules.floors.get(id).map(|it| (&it.bends, &it.reactions)),
        };
        lists.map_or((&[], &[]), |(bends, reactions)| (bends, reactions))
    }

    pub(crate) fn bends(self, rules: &Rules) -> &[Bend] {
        self.bends_and_reactions(rules).0
    }

    pub(crate) fn reactions(self, rules: &Rules) -> &[Reaction] {
        self.bends_and_reactions(rules).1
    }

    pub(crate) fn reaction_scripts(self, rules: &Rules) -> impl Iterator<Item = ScriptId> + use<> {
        (0..self.reactions(rules).len()).map(move |nth| ScriptId::Reaction(self, nth))
    }

    /// Its reactions to `event`, as they are written.
    pub(crate) fn scripts_reacting_to(
        self,
        rules: &Rules,
        event: RuleEvent,
    ) -> impl Iterator<Item = ScriptId> {
        let fitting =
            self.reactions(rules).iter().enumerate().filter(move |(_, it)| it.to == event);
        fitting.map(move |(nth, _)| ScriptId::Reaction(self, nth))
    }

    /// What the odds call it, as the cause of a bent row.
    pub(crate) fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Role(id) => &rules.roles[id].name,
            Self::Form(id) => &rules.monsters[id].name,
            Self::Intrinsic(id) => &rules.intrinsics[id].name,
            Self::Item(id) => &rules.items[id].name,
            Self::Floor(id) => &rules.floors[id].name,
        }
    }

    fn owner(self) -> (&'static str, &'static str) {
        match self {
            Self::Role(id) => (RoleDef::KIND, id.as_str()),
            Self::Form(id) => (MonsterDef::KIND, id.as_str()),
            Self::Intrinsic(id) => (IntrinsicDef::KIND, id.as_str()),
            Self::Item(id) => (ItemDef::KIND, id.as_str()),
            Self::Floor(id) => (FloorDef::KIND, id.as_str()),
        }
    }
}
