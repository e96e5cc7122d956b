//! Static analysis of what a rule could change. It saves the odds from simulating the
//! many rules that cannot affect them, such as one that only says that a summoned monster found no room.

use std::ops::BitOrAssign;

use bevy::platform::collections::{HashMap, HashSet};
use strum::VariantArray;

use crate::rules::{
    defs::{
        EngineRule, Expr, FormulaInput, Holder, Hook, Influence, IntrinsicDef, ItemDef, ItemField,
        LocalVariable, MonsterDef, Placed, Row, RuleDef, RuleEvent, Stat, Step, TagDef, Var, Visit,
        Walk,
    },
    eval::HeroFacts,
    id::Id,
    rule_set::Rules,
    script_id::ScriptId,
};

/// The most steps scanned for one rule. A rule with more is assumed to change anything.
const MAX_STEPS: usize = 10_000;

/// What a rule could change, counting every rule that it may lead to.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct RuleImpact {
    pub kills: bool,
    /// Changes hit points, attributes or the hero's form.
    pub changes_body: bool,
    /// Changes a carried item, or the feature.
    pub changes_things: bool,
    /// Changes anything at all that a condition can read.
    pub changes_facts: bool,
    /// Lessens damage that is about to land, or brings the hero something that does.
    pub softens: bool,
}

impl RuleImpact {
    const FACTS: Self = Self {
        kills: false,
        changes_body: false,
        changes_things: false,
        changes_facts: true,
        softens: false,
    };
    const SOFTENING: Self = Self { softens: true, ..Self::FACTS };
    const THINGS: Self = Self { changes_things: true, ..Self::FACTS };
    const BODY: Self = Self { changes_body: true, ..Self::FACTS };
    const LIFE: Self = Self { kills: true, ..Self::BODY };
    const ANYTHING: Self = Self { changes_things: true, softens: true, ..Self::LIFE };
}

impl BitOrAssign for RuleImpact {
    fn bitor_assign(&mut self, other: Self) {
        self.kills |= other.kills;
        self.changes_body |= other.changes_body;
        self.changes_things |= other.changes_things;
        self.changes_facts |= other.changes_facts;
        self.softens |= other.softens;
    }
}

/// A rule to scan, and whether its item lies on the floor, as when a flood wets it.
type ScannedRule = (ScriptId, bool);

/// Caches the `RuleImpact` of each rule met during one weighing.
pub(super) struct ImpactCache<'a> {
    rules: &'a Rules,
    /// Whatever bends or reacts as the action begins.
    influences: Vec<Influence>,
    known: HashMap<ScannedRule, RuleImpact>,
}

impl<'a> ImpactCache<'a> {
    pub(crate) fn new(rules: &'a Rules, hero: &HeroFacts) -> Self {
        let influences =
            (rules.usage().bends || rules.usage().reacts()).then(|| hero.influences(rules));
        let influences = influences.into_iter().flatten().map(|(it, _)| it).collect();
        Self { rules, influences, known: HashMap::new() }
    }

    pub(crate) fn of(&mut self, script: ScriptId, item_is_lying: bool) -> RuleImpact {
        let (rules, influences) = (self.rules, &self.influences);
        *self.known.entry((script, item_is_lying)).or_insert_with(|| {
            let calls = vec![(script, item_is_lying)];
            ImpactScan {
                rules,
                influences,
                calls,
                impact: RuleImpact::default(),
                steps: 0,
                is_lying: false,
                locals: HashMap::new(),
            }
            .finish()
        })
    }

    /// Whether any rule met so far could affect the hero's survival.
    pub(crate) fn any_matters(&self) -> bool {
        self.known.values().any(|impact| impact.changes_body || impact.softens)
    }
}

/// A walk through a rule's steps, and the rules that they lead to, which adds up their `RuleImpact`.
pub(super) struct ImpactScan<'a> {
    rules: &'a Rules,
    influences: &'a [Influence],
    /// Rules still to scan, each of which the game would run separately, with its own `$` variables.
    calls: Vec<ScannedRule>,
    impact: RuleImpact,
    steps: usize,
    is_lying: bool,
    /// For each `$` variable set so far, whether it can only have been set to 0.
    locals: HashMap<Id<LocalVariable>, bool>,
}

impl ImpactScan<'_> {
    fn finish(mut self) -> RuleImpact {
        let mut seen = HashSet::new();
        while let Some(call @ (script, is_lying)) = self.calls.pop() {
            if seen.insert(call) {
                self.is_lying = is_lying;
                self.locals =
                    FormulaInput::VARIANTS.iter().map(|given| (given.id(), false)).collect();
                self.scan(script.steps(self.rules));
            }
        }
        self.impact
    }

    fn is_zero(&self, expr: &Expr) -> bool {
        expr.is_zero_given(&|var| match var {
            Var::Item(_, ItemField::Carried | ItemField::Equipped) => self.is_lying,
            Var::Local(name) => self.locals.get(&name) == Some(&true),
            _ => false,
        })
    }

    fn scan(&mut self, steps: &[Step]) {
        let (rules, mut walk) = (self.rules, Walk::new(steps));
        while let Some(visit) = walk.next() {
            self.steps += usize::from(matches!(visit, Visit::Step(_)));
            if self.steps > MAX_STEPS {
                return self.impact = RuleImpact::ANYTHING;
            }
            match visit {
                Visit::Row(Row { when: Some(when), .. }) if self.is_zero(when) => {
                    walk.skip_contents()
                }
                Visit::Step(Step::If { when, otherwise, .. }) if self.is_zero(when) => {
                    walk.enter(otherwise)
                }
                Visit::Row(row) => {
                    self.note_bends(row);
                    row.label.iter().for_each(|_| self.note_event(RuleEvent::Outcome(row.id)));
                }
                Visit::Step(Step::If { .. } | Step::Roll(_) | Step::First(_)) => {}
                // The rule may go on to act on a carried item.
                Visit::Step(Step::Ask(ask)) => self.is_lying &= ask.item_role().is_none(),
                Visit::Step(Step::Run(rule)) => walk.enter(&rules.rules[*rule].then),
                Visit::Step(
                    Step::Set(Var::Local(name), value) | Step::Add(Var::Local(name), value),
                ) => {
                    let is_zero = self.is_zero(value);
                    *self.locals.entry(*name).or_insert(true) &= is_zero;
                }
                Visit::Step(step) => {
                    self.impact |= self.own_impact(step);
                    self.note_calls(step);
                }
            }
        }
    }

    fn own_impact(&self, step: &Step) -> RuleImpact {
        use Step::*;
        match step {
            Stop
            | Refuse(_)
            | Say(_)
            | Warn(_)
            | See(..)
            | Show(_)
            | Tally(..)
            | Blame(_)
            | Locate
            | Enlighten
            | Exercise(_)
            | Abuse(_)
            | RoleGifts
            | Survey { .. }
            | Detect { .. }
            | Scry { .. }
            | Divine { .. } => RuleImpact::default(),
            // Winning and backing out of a jump end the action early, as a death does.
            Damage(_) | Die | ClimbOut | Win | Jump { .. } => RuleImpact::LIFE,
            Soften(_) => RuleImpact::SOFTENING,
            Lose(attribute, _)
                if self.rules.attribute(*attribute).overdraft_hp.constant() != Some(0) =>
            {
                RuleImpact::LIFE
            }
            Lose(..) | Raise(_) | Improve(_) | Restore | Polymorph { .. } | Revert => {
                RuleImpact::BODY
            }
            Set(var, _) | Add(var, _) => match var {
                Var::Stat(Stat::Hp | Stat::MaxHp) => RuleImpact::BODY,
                Var::Counter(Holder::Hero, _) => RuleImpact::FACTS,
                Var::Counter(..) => RuleImpact::THINGS,
                Var::Item(..) | Var::Fountain(_) if !self.is_lying => RuleImpact::THINGS,
                _ => RuleImpact::FACTS,
            },
            Transform(_) | Become(_) | Vanish | Steal(_) | Toss if !self.is_lying => {
                RuleImpact::THINGS
            }
            _ => RuleImpact::FACTS,
        }
    }

    fn note_bends(&mut self, row: &Row) {
        for &influence in self.influences {
            for (nth, _) in
                influence.bends(self.rules).iter().enumerate().filter(|(_, it)| it.picks(row))
            {
                self.calls.push((ScriptId::Bend(influence, nth), false));
                self.note_event(RuleEvent::Outcome(influence.in_place_of(row.id)));
            }
        }
    }

    fn note_event(&mut self, event: RuleEvent) {
        let scripts =
            self.influences.iter().flat_map(|it| it.scripts_reacting_to(self.rules, event));
        self.calls.extend(scripts.map(|script| (script, false)));
    }

    /// Notes the rules that the game may run on account of `step`.
    fn note_calls(&mut self, step: &Step) {
        let (rules, is_lying) = (self.rules, self.is_lying);
        let lies = |rule: Id<RuleDef>| match step {
            Step::Flood(flood) if flood.wets == rule && flood.report.otherwise != Some(rule) => {
                true
            }
            Step::EachCarried(_) | Step::OneCarried { .. } => false,
            _ => is_lying,
        };
        self.calls.extend(step.calls().map(|rule| (ScriptId::Rule(rule), lies(rule))));
        let gains = match step {
            Step::Grant(id) | Step::GrantFor(id, _) | Step::Bestow(id, _) => vec![*id],
            Step::Give(kind) | Step::Transform(kind) => {
                rules.items[*kind].all_intrinsics_given().collect()
            }
            Step::Find { any, .. } => rules.intrinsics_from_finds(*any),
            Step::Polymorph { into, .. } => rules.intrinsics_from_forms(*into),
            Step::Set(Var::Stat(Stat::Xl), _) | Step::Add(Var::Stat(Stat::Xl), _) => {
                rules.roles.values().flat_map(|def| def.intrinsics.keys().copied()).collect()
            }
            Step::Equip
            | Step::Take
            | Step::Absorb(_)
            | Step::Set(Var::Item(_, ItemField::Invoked), _)
            | Step::Add(Var::Item(_, ItemField::Invoked), _) => {
                rules.items.values().flat_map(ItemDef::all_intrinsics_given).collect()
            }
            _ => Vec::new(),
        };
        let mut scripts = Vec::new();
        for id in gains {
            scripts.push(ScriptId::Intrinsic(id, Hook::Gain.into()));
            scripts.extend(Influence::Intrinsic(id).reaction_scripts(rules));
            self.note_event(RuleEvent::Gained(id));
        }
        let events: &[_] = match step {
            Step::Damage(_) | Step::Lose(..) => &[RuleEvent::IncomingDamage, RuleEvent::Damaged],
            Step::Summon { .. } => &[RuleEvent::Summoned],
            Step::Hurt(_) => &[RuleEvent::Killed],
            Step::Become(_) | Step::Vanish => &[RuleEvent::Dried],
            _ => &[],
        };
        events.iter().for_each(|&event| self.note_event(event));
        match step {
            Step::Beam { .. } => scripts.extend(
                [EngineRule::HeroReflects, EngineRule::HeroProvokes]
                    .map(|it| ScriptId::Rule(it.id())),
            ),
            Step::Hurt(_) => {
                scripts.extend(rules.scripts_of_dying());
                scripts.push(ScriptId::Rule(EngineRule::HeroKills.id()));
            }
            Step::Provoke => scripts.push(ScriptId::Rule(EngineRule::HeroProvokes.id())),
            Step::Summon { monster, .. } => {
                scripts.push(ScriptId::Monster(*monster, Hook::Arrive.into()))
            }
            Step::Give(kind) | Step::Transform(kind) => {
                scripts.extend(Influence::Item(*kind).reaction_scripts(rules))
            }
            Step::Touch => scripts.extend(
                rules.monsters.values().map(|def| ScriptId::Monster(def.id, Hook::Struck.into())),
            ),
            _ => {}
        }
        self.calls.extend(rules.scripts_on_loose_items(step).into_iter().map(|it| (it, true)));
        self.calls.extend(scripts.into_iter().map(|script| (script, false)));
    }
}

impl ItemDef {
    /// The intrinsics that this item gives when worn, carried or invoked.
    fn all_intrinsics_given(&self) -> impl Iterator<Item = Id<IntrinsicDef>> {
        [&self.worn, &self.carried, &self.invoked].into_iter().flatten().copied()
    }
}

impl Rules {
    /// The scripts that the game may run, on account of `step`, on items that the hero does not hold.
    fn scripts_on_loose_items(&self, step: &Step) -> Vec<ScriptId> {
        match step {
            Step::Find { any, .. } => self.generators_of_finds(*any),
            Step::Summon { monster, .. } => self.generators_of_belongings(*monster),
            Step::Steal(_) => vec![ScriptId::Rule(EngineRule::HeroLosesItem.id())],
            Step::Place { what, .. } => self.scripts_of_placing(*what),
            Step::Toss => self.scripts_of_tossing(),
            Step::Flood(_) => self.scripts_of_dying(),
            _ => Vec::new(),
        }
    }

    /// The `Die` steps of every monster that has any.
    pub(super) fn scripts_of_dying(&self) -> Vec<ScriptId> {
        let dying = self.monsters.values().filter(|def| def.on.has(Hook::Die));
        dying.map(|def| ScriptId::Monster(def.id, Hook::Die.into())).collect()
    }

    /// What may run on an item as it lands.
    fn scripts_of_landing(&self) -> impl Iterator<Item = ScriptId> {
        let own =
            self.terrains.values().map(|def| ScriptId::Terrain(def.id, Hook::ItemSinks.into()));
        own.filter(|it| !it.steps(self).is_empty())
            .chain([ScriptId::Rule(EngineRule::ItemSinks.id())])
    }

    pub(super) fn scripts_of_tossing(&self) -> Vec<ScriptId> {
        self.scripts_of_landing().chain([ScriptId::Rule(EngineRule::HeroLosesItem.id())]).collect()
    }

    pub(super) fn scripts_of_placing(&self, what: Placed) -> Vec<ScriptId> {
        match what {
            Placed::Feature(kind) => vec![ScriptId::Feature(kind, Hook::Generate.into())],
            Placed::Item(kind) => {
                self.scripts_of_landing().chain(self.items[kind].generator()).collect()
            }
            Placed::Terrain(_) => self.scripts_of_dying(),
        }
    }

    /// The `Generate` steps of the items that a `Find` with this tag could give.
    pub(super) fn generators_of_finds(&self, tag: Id<TagDef>) -> Vec<ScriptId> {
        self.items
            .values()
            .filter(|def| def.tags.contains(&tag))
            .flat_map(ItemDef::generator)
            .collect()
    }

    /// The `Generate` steps of the items that a new monster could carry.
    pub(super) fn generators_of_belongings(&self, kind: Id<MonsterDef>) -> Vec<ScriptId> {
        self.monsters[kind].carries.keys().flat_map(|&item| self.items[item].generator()).collect()
    }

    /// The intrinsics that finding an item with this tag could give.
    pub(super) fn intrinsics_from_finds(&self, tag: Id<TagDef>) -> Vec<Id<IntrinsicDef>> {
        let tagged = self.items.values().filter(|def| def.tags.contains(&tag));
        tagged.flat_map(|def| def.carried.iter().copied()).collect()
    }

    /// The intrinsics that polymorphing into `into` could give; into any form, if it is `None`.
    pub(super) fn intrinsics_from_forms(
        &self,
        into: Option<Id<MonsterDef>>,
    ) -> Vec<Id<IntrinsicDef>> {
        let forms = self.monsters.values().filter(|def| into.map_or(def.form, |id| id == def.id));
        forms.flat_map(|def| def.intrinsics.iter().copied()).collect()
    }
}
