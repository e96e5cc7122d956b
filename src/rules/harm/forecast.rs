//! Reads steps down every path that the facts leave open, and adds up their `Harm`.

use std::sync::Arc;

use super::amount::Harm;
use crate::rules::{
    defs::{
        Ability, EngineRule, Expr, FormulaInput, Hook, IntrinsicDef, ItemRole, RuleDef, RuleEvent,
        Stat, Step, Tone, Var, Verb, Visit, Wanted,
    },
    eval::{Bounds, Facts, ItemFacts, MAX_NESTING, RangeEvaluator},
    id::Id,
    rule_set::Rules,
    script_id::ScriptId,
};

/// The operations after which a forecast gives up, and takes the rest to be able to do anything.
const MAX_WORK: usize = 200_000;
/// How often one beam is taken to be able to hit the hero, as it bounces.
const MOST_BEAM_HITS: i64 = 3;

impl Harm {
    /// What running `script` could do.
    pub(crate) fn of(rules: &Rules, script: ScriptId, facts: Facts) -> Self {
        Forecast::new(rules, facts).follow(script, true)
    }

    /// What picking `item` up could do.
    pub(crate) fn of_taking(rules: &Rules, facts: Facts, item: ItemFacts) -> Self {
        let Some(script) = rules.answer_on(Verb::Take, item.item.kind) else {
            return Self::default();
        };
        Self::of(rules, script, facts.holding(ItemRole::Item, Some(item)))
    }
}

/// What some steps could do, and whether they end the rule: `None` if only on some paths.
struct Passage {
    harm: Harm,
    ends: Option<bool>,
}

impl From<Harm> for Passage {
    fn from(harm: Harm) -> Self {
        Self { harm, ends: Some(false) }
    }
}

/// A reading of one or more rules, which keeps track of what they may have set.
///
/// Its methods take `is_sure`: whether every path comes to the steps in hand.
pub(super) struct Forecast<'a> {
    pub rules: &'a Rules,
    pub ranges: RangeEvaluator<'a>,
    /// What a death would be blamed on.
    pub blame: Option<String>,
    nesting: usize,
    /// The bends and reactions that are being read.
    open: Vec<ScriptId>,
}

impl<'a> Forecast<'a> {
    pub(super) fn new(rules: &'a Rules, facts: Facts) -> Self {
        Self {
            rules,
            ranges: RangeEvaluator::new(rules, facts),
            blame: None,
            nesting: 0,
            open: Vec::new(),
        }
    }

    /// Reads a script that the game runs by itself, so that its `Stop` ends nothing else.
    pub(super) fn follow(&mut self, script: ScriptId, is_sure: bool) -> Harm {
        self.steps(script.steps(self.rules), is_sure).harm
    }

    fn may_follow(&mut self, rule: Id<RuleDef>) -> Harm {
        self.follow(ScriptId::Rule(rule), false).perhaps()
    }

    fn steps(&mut self, steps: &[Step], is_sure: bool) -> Passage {
        self.ranges.work += steps.len();
        if self.ranges.work > MAX_WORK || self.nesting > MAX_NESTING {
            return Harm { may_kill: true, ..Harm::cost(true) }.into();
        }
        self.nesting += 1;
        let mut all = Passage::from(Harm::default());
        for step in steps {
            let is_reached = all.ends == Some(false);
            let Passage { harm, ends } = self.step(step, is_sure && is_reached);
            all.harm = match is_reached {
                // A refusal cancels all that came before it.
                true if harm.refusal.is_some() => harm,
                true => all.harm.and(harm),
                false => all.harm.and(harm.perhaps()),
            };
            all.ends = if ends == Some(false) { all.ends } else { ends };
            if all.ends == Some(true) {
                break;
            }
        }
        self.nesting -= 1;
        all
    }

    fn one_of(&mut self, paths: &[&[Step]], is_sure: bool) -> Passage {
        let passages = paths.iter().map(|steps| self.steps(steps, is_sure && paths.len() == 1));
        let either = |a: Passage, b: Passage| Passage {
            harm: a.harm.or(b.harm),
            ends: a.ends.filter(|_| a.ends == b.ends),
        };
        passages.reduce(either).unwrap_or(Harm::default().into())
    }

    /// The steps of each row that could come up, and none at all if it could be that no row does.
    fn open_rows<'s>(&mut self, step: &'s Step) -> Vec<&'s [Step]> {
        let (mut paths, mut one_is_sure) = (Vec::new(), false);
        for row in step.rows() {
            let is_rolled = matches!(step, Step::Roll(_));
            let weight = if is_rolled { self.ranges.of(&row.weight) } else { 1.into() };
            let applies = row.when.as_ref().map_or(Some(true), |when| self.ranges.holds(when));
            paths.extend((applies != Some(false) && weight.most > 0).then_some(&row.then[..]));
            one_is_sure |= applies == Some(true) && weight.least > 0;
            if one_is_sure && !is_rolled {
                break;
            }
        }
        paths.extend((!one_is_sure).then_some(&[][..]));
        paths
    }

    /// What the bends on a table's rows, and the reactions to them, could add.
    fn influences_on(&mut self, step: &Step) -> Vec<Harm> {
        let (rules, hero) = (self.rules, self.ranges.facts.hero.clone());
        let mut harms = Vec::new();
        for (influence, _) in
            rules.usage().bends.then(|| hero.influences(rules)).into_iter().flatten()
        {
            for (nth, bend) in influence.bends(rules).iter().enumerate() {
                if step.rows().iter().any(|row| bend.picks(row)) {
                    harms.push(self.may_follow_once(ScriptId::Bend(influence, nth)));
                    let replaced = step
                        .rows()
                        .iter()
                        .filter(|row| bend.picks(row) && !bend.steps().is_empty());
                    harms.extend(replaced.map(|row| {
                        self.reactions_to(RuleEvent::Outcome(influence.in_place_of(row.id)))
                    }));
                }
            }
        }
        for row in step.rows().iter().filter(|row| row.label.is_some() && rules.usage().reacts()) {
            harms.push(self.reactions_to(RuleEvent::Outcome(row.id)));
        }
        harms
    }

    fn reactions_to(&mut self, event: RuleEvent) -> Harm {
        let reactions = self.ranges.facts.hero.reactions_to(self.rules, event);
        reactions
            .into_iter()
            .fold(Harm::default(), |all, (script, _)| all.and(self.may_follow_once(script)))
    }

    /// What the reactions to up to `most` points of damage could add. It takes no credit for any `Soften`.
    pub(super) fn reactions_to_damage(&mut self, most: i64) -> Harm {
        if most <= 0 || !self.rules.usage().reacts() {
            return Harm::default();
        }
        let outer = self.ranges.of_variable(Var::Local(FormulaInput::Value.id()));
        let [before, after] = [RuleEvent::IncomingDamage, RuleEvent::Damaged].map(|event| {
            self.ranges.give(FormulaInput::Value, Bounds { least: 1, most });
            self.reactions_to(event)
        });
        outer.into_iter().for_each(|value| self.ranges.give(FormulaInput::Value, value));
        before.and(after)
    }

    /// Reads a script that may set itself off, unless it is being read already.
    fn may_follow_once(&mut self, script: ScriptId) -> Harm {
        if self.open.contains(&script) {
            return Harm::default();
        }
        self.open.push(script);
        let harm = self.follow(script, false).perhaps();
        self.open.pop();
        harm
    }

    fn step(&mut self, step: &Step, is_sure: bool) -> Passage {
        let ending = |harm| Passage { harm, ends: Some(true) };
        match step {
            Step::If { when, then, otherwise } => match self.ranges.holds(when) {
                Some(holds) => self.steps(if holds { then } else { otherwise }, is_sure),
                None => self.one_of(&[then, otherwise], is_sure),
            },
            Step::Roll(_) | Step::First(_) => {
                let paths = self.open_rows(step);
                let own = self.one_of(&paths, is_sure);
                Passage {
                    harm: self.influences_on(step).into_iter().fold(own.harm, Harm::and),
                    ..own
                }
            }
            Step::Ask(ask) => {
                if let Wanted::Number(least, most) = &ask.wanted {
                    let range = self.ranges.of(least).or(self.ranges.of(most));
                    self.ranges.give(FormulaInput::Value, range);
                }
                let goes_on = ask.options().is_empty().then_some(&[][..]);
                self.one_of(&Vec::from_iter(ask.branches().chain(goes_on)), is_sure)
            }
            Step::Run(rule) => self.steps(&self.rules.rules[*rule].then, is_sure),
            Step::Stop => ending(Harm::default()),
            Step::Refuse(why) => {
                ending(Harm { refusal: Some(self.ranges.fill(why).sentence()), ..Harm::default() })
            }
            Step::Die => {
                let cause = self.blame.clone();
                ending(Harm { may_kill: true, kills: true, cause, ..Harm::default() })
            }
            _ => {
                let own = self.harm_of(step, is_sure);
                let fallback = step.report().and_then(|report| report.otherwise);
                fallback.into_iter().fold(own, |harm, rule| harm.and(self.may_follow(rule))).into()
            }
        }
    }

    fn harm_of(&mut self, step: &Step, is_sure: bool) -> Harm {
        use Step::*;
        let (rules, hero) = (self.rules, &self.ranges.facts.hero);
        let item = self.ranges.facts.item(ItemRole::Item).copied();
        let item_def = item.map(|held| &rules.items[held.item.kind]);
        match step {
            Blame(cause) => {
                self.blame = Some(self.ranges.fill(cause).phrase());
                Harm::default()
            }
            Damage(amount) => {
                let (cause, most) = (self.blame.clone(), self.ranges.of(amount).most);
                Harm { cause, ..Harm::damage(most) }.and(self.reactions_to_damage(most))
            }
            Lose(attribute, amount) => {
                let (def, now) =
                    (rules.attribute(*attribute), hero.attributes[*attribute as usize]);
                let points = def.shortfall(now, self.ranges.of(amount).most);
                let most = points.saturating_mul(self.ranges.of(&def.overdraft_hp).most);
                Harm::damage(most).and(Harm::cost(true)).and(self.reactions_to_damage(most))
            }
            Set(var, value) | Add(var, value) => {
                self.assign(*var, value, matches!(step, Add(..)), is_sure)
            }
            ClimbOut => Harm { may_kill: true, ..Harm::cost(true) },
            Grant(id) | GrantFor(id, _) | Bestow(id, _) => self.gain(&[*id]),
            Equip | Absorb(_) => self.gain(item_def.map_or(&[], |def| &def.worn)),
            Take => {
                let luck = item
                    .zip(item_def)
                    .map(|(it, def)| it.item.evaluate_expr(rules, def.luck.as_ref()));
                self.gain(item_def.map_or(&[], |def| &def.carried))
                    .and(Harm::cost(luck.unwrap_or(0) < 0))
            }
            Give(kind) => self.gain(&rules.items[*kind].carried),
            Cure(id) | Revoke(id) => Harm::cost(
                hero.intrinsics.contains(id.index()) && rules.intrinsics[*id].tone != Tone::Bad,
            ),
            Beam { .. } if hero.can(rules, Ability::Reflects) => {
                self.may_follow(EngineRule::HeroReflects.id())
            }
            Beam { damage, you, .. } => {
                let damage = self.ranges.of(damage);
                self.ranges.give(FormulaInput::Value, damage);
                let hit = self.follow(ScriptId::Rule(*you), is_sure);
                Harm { damage: hit.damage.saturating_mul(MOST_BEAM_HITS), ..hit }
            }
            EachCarried(rule) => {
                self.on_carried(None, *rule).into_iter().fold(Harm::default(), Harm::and)
            }
            OneCarried { when, run, .. } => {
                self.on_carried(Some(when), *run).into_iter().reduce(Harm::or).unwrap_or_default()
            }
            Hurt(_) => {
                let dying =
                    self.ranges.facts.foe.map(|foe| ScriptId::Monster(foe.kind, Hook::Die.into()));
                let dying = dying.map(|script| self.may_follow_once(script)).unwrap_or_default();
                dying
                    .and(self.may_follow(EngineRule::HeroKills.id()))
                    .and(self.reactions_to(RuleEvent::Killed))
            }
            Touch => match self.ranges.facts.foe {
                Some(foe) => self.follow(ScriptId::Monster(foe.kind, Hook::Struck.into()), is_sure),
                None => Harm::default(),
            },
            Transform(_) | Toss => Harm::cost(item.is_some_and(|held| held.carried)),
            Steal(_) => Harm::cost(!hero.carried.is_empty()),
            Summon { visiting, tame, .. } => Harm::cost(!visiting && !tame),
            // Ending the game is for the player to decide, even with a win.
            Polymorph { .. } | Teleport { .. } | Flood(_) | Anger { .. } | Provoke | Win => {
                Harm::cost(true)
            }
            If { .. }
            | Roll(_)
            | First(_)
            | Run(_)
            | Stop
            | Refuse(_)
            | Die
            | Ask(_)
            | Place { .. }
            | Say(_)
            | Warn(_)
            | See(..)
            | Show(_)
            | Tally(..)
            | Soften(_)
            | Raise(_)
            | Improve(_)
            | Restore
            | Exercise(_)
            | Abuse(_)
            | RoleGifts
            | Revert
            | Jump { .. }
            | Search { .. }
            | Survey { .. }
            | Enlighten
            | Wish
            | Find { .. }
            | Become(_)
            | Vanish
            | Dismiss(_)
            | Detect { .. }
            | Scry { .. }
            | Locate
            | Divine { .. }
            | Frighten { .. }
            | Lull
            | FoeBecomes(_)
            | TeleportFoe(_)
            | FoeLeaves(_) => Harm::default(),
        }
    }

    fn assign(&mut self, var: Var, value: &Expr, is_added: bool, is_sure: bool) -> Harm {
        let (amount, before) = (self.ranges.of(value), self.ranges.of_variable(var));
        let old = before.unwrap_or(amount);
        let new = if is_added { old.combine(amount, |old, by| old + by) } else { amount };
        self.ranges.assume(var, if is_sure { new } else { new.or(old) });
        let fall = if is_added { -amount.least } else { old.least - new.least };
        match var {
            Var::Stat(Stat::Hp) => Harm::damage(fall),
            // Hunger harms only in time, which `Harm::of_passing_time` foresees.
            Var::Stat(stat) => Harm::cost(fall > 0 && stat != Stat::Nutrition),
            Var::Item(role, _) => {
                Harm::cost(new != old && self.ranges.facts.item(role).is_some_and(|it| it.carried))
            }
            _ => Harm::default(),
        }
    }

    /// What gaining these intrinsics could do, at once or for as long as they last.
    fn gain(&mut self, intrinsics: &[Id<IntrinsicDef>]) -> Harm {
        let (rules, mut harm) = (self.rules, Harm::default());
        for def in intrinsics.iter().map(|&id| &rules.intrinsics[id]) {
            let later =
                [Hook::Turn, Hook::Expire].map(|hook| ScriptId::Intrinsic(def.id, hook.into()));
            let later_does = |is_meant: fn(&Step) -> bool| {
                let mut visits = later.iter().flat_map(|script| script.visits(rules));
                visits.any(|visit| matches!(visit, Visit::Step(step) if is_meant(step)))
            };
            let may_kill = later_does(|step| matches!(step, Step::Die));
            let costs = def.tone == Tone::Bad
                || def.abilities.iter().any(|it| it.is_a_handicap())
                || later_does(|step| matches!(step, Step::Damage(_) | Step::Teleport { .. }));
            let disables = def.abilities.contains(&Ability::Helpless);
            harm = harm.and(Harm { may_kill, disables, ..Harm::cost(costs) });
            if self.ranges.facts.hero.intrinsics.contains(def.id.index()) {
                continue;
            }
            // Later steps may ask for an affliction, as a kraken drowns only a hero whom it holds.
            if costs {
                Arc::make_mut(&mut self.ranges.facts.hero_mut().intrinsics)
                    .grow_and_insert(def.id.index());
            }
            harm = harm.and(self.follow(ScriptId::Intrinsic(def.id, Hook::Gain.into()), false));
        }
        harm
    }

    /// What `rule` could do to each carried item for which `when` may hold.
    fn on_carried(&mut self, when: Option<&Expr>, rule: Id<RuleDef>) -> Vec<Harm> {
        let (own, mut harms) = (self.ranges.facts.named_item(ItemRole::Item).copied(), Vec::new());
        for &held in self.ranges.facts.hero.carried.clone().iter() {
            self.ranges.facts = self.ranges.facts.clone().holding(ItemRole::Item, Some(held));
            if when.is_none_or(|when| self.ranges.holds(when) != Some(false)) {
                harms.push(self.follow(ScriptId::Rule(rule), false));
            }
        }
        self.ranges.facts = self.ranges.facts.clone().holding(ItemRole::Item, own);
        harms
    }
}
