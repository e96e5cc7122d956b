//! How the careful bot scores an action, from its exact odds. A point is worth about one hit point.

use strum::VariantArray;

use super::verdicts::{Verdict, Verdicts, sketch};
use crate::{
    game::perception::Perception,
    rules::{
        Attribute, Id, Item, Rules, Stat, Tone,
        defs::{Ability, CounterDef, FormulaInput, Holder, IntrinsicDef, ItemRole, RuleDef},
        eval::{Effect, Evaluation, ExprEvaluator, Facts, ItemFacts},
        harm::Harm,
        odds::{GameMode, OddsQuery},
        script_id::ScriptId,
    },
};

pub(super) const FATAL: f64 = 1000.0;
const LEVEL: f64 = 45.0;
/// An attribute below this is a handicap, and one more loss may be fatal.
const LOW_ATTRIBUTE: i64 = 7;

/// Scores things for the hero as the player knows them to be.
#[derive(Clone, Copy)]
pub(super) struct Appraiser<'a> {
    pub rules: &'a Rules,
    pub known: &'a Perception,
    pub is_in_danger: bool,
    pub gazes: bool,
    pub verdicts: &'a Verdicts,
    /// Whether an old verdict will do, whatever the hero's health and water are now.
    pub is_rough: bool,
}

impl Appraiser<'_> {
    pub(super) fn holding(self, item: Item) -> Facts {
        self.known
            .facts
            .clone()
            .beside(None)
            .holding(ItemRole::Item, Some(ItemFacts::in_inventory(item)))
    }

    pub(super) fn worth_of_script(self, script: ScriptId, facts: Facts) -> f64 {
        self.worth_of(&OddsQuery::certain(script, facts, GameMode::Descent))
    }

    pub(super) fn worth_of(self, query: &OddsQuery) -> f64 {
        self.verdict_on(query).worth
    }

    pub(super) fn verdict_on(self, query: &OddsQuery) -> Verdict {
        if query.so_far.is_some() {
            return self.weigh(query);
        }
        let key = sketch(self.rules, query, [self.is_in_danger, self.is_hungry()], self.is_rough);
        let known = self.verdicts.actions.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let verdict = self.weigh(query);
            self.verdicts.actions.borrow_mut().insert(key, verdict.clone());
            verdict
        })
    }

    /// An action that cannot be weighed is worth nothing.
    fn weigh(self, query: &OddsQuery) -> Verdict {
        let (mut verdict, mut fights, mut likeliest) = (Verdict::default(), Vec::new(), 0.0);
        let kind = query.facts.feature.map(|it| it.kind);
        for (chance, future) in query.futures(self.rules).unwrap_or_default() {
            verdict.worth += chance * self.worth_of_branch(&query.facts, &future, &mut fights);
            verdict.finds += if future.scries() { chance } else { 0.0 };
            verdict.outcomes.extend(future.outcomes());
            if future.feature.map(|it| it.kind) == kind {
                verdict.lasts += chance;
                if chance > likeliest {
                    (likeliest, verdict.feature) = (chance, future.feature);
                }
            }
        }
        verdict.outcomes.sort();
        verdict.outcomes.dedup();
        verdict
    }

    /// `fights` keeps what each summons has been found to be worth, since many branches share one.
    fn worth_of_branch(
        self,
        before: &Facts,
        evaluation: &Evaluation,
        fights: &mut Vec<(Effect, f64)>,
    ) -> f64 {
        let (mut facts, mut hp, mut worth) = (before.clone(), before.hero.stat(Stat::Hp), 0.0);
        for (nth, (effect, _)) in evaluation.effects.iter().enumerate() {
            // An amount that the odds left unrolled is held as its least.
            let unrolled = evaluation.unrolled.iter().find(|(at, _)| *at == nth);
            let above = unrolled.map_or(0, |(_, it)| (it.bounds.most - it.bounds.least) / 2);
            let effect =
                if let Effect::Add { expected, .. } = effect { &**expected } else { effect };
            worth += match *effect {
                Effect::ChangeStat(Stat::Hp, by) => self.change_hp(&mut hp, by + above),
                Effect::Die { .. } => return -FATAL,
                Effect::Damage { amount, .. } => {
                    let deadly_rolls = (amount + 2 * above + 1 - hp).clamp(0, 2 * above + 1);
                    self.change_hp(&mut hp, -amount - above)
                        - FATAL * deadly_rolls as f64 / (2 * above + 1) as f64
                }
                Effect::SetCounter(id, value) => {
                    self.set_counter(&mut facts, Holder::Hero, id, value + above)
                }
                Effect::SetCounterOf(holder, id, value) => {
                    self.set_counter(&mut facts, holder, id, value + above)
                }
                Effect::SetItem(ItemRole::Item, field, value) => {
                    self.change_item(&mut facts, |item| item.with(|it| it.set(field, value)))
                }
                Effect::Transform(kind) => {
                    self.change_item(&mut facts, |item| item.with(|it| it.kind = kind))
                }
                Effect::Summon(ref summons) => {
                    let known = fights.iter().find(|(it, _)| it == effect).map(|(_, worth)| *worth);
                    known.unwrap_or_else(|| {
                        let worth = self.worth_of_summons(before, summons, summons.count + above);
                        fights.push((effect.clone(), worth));
                        worth
                    })
                }
                _ => self.worth_of_effect(before, effect, above),
            };
        }
        worth
    }

    /// A hit point counts for more the fewer there are, and for more again in a fight.
    pub(super) fn change_hp(self, hp: &mut i64, by: i64) -> f64 {
        let max = self.known.stat(Stat::MaxHp).max(1);
        let cost = |hp: i64| {
            let missing = (max - hp) as f64;
            missing
                * (0.4 + if self.is_in_danger { 4.0 } else { 1.6 } * (missing / max as f64).powi(2))
        };
        let before = std::mem::replace(hp, (*hp + by).clamp(0, max));
        cost(before) - cost(*hp)
    }

    fn set_counter(self, facts: &mut Facts, holder: Holder, id: Id<CounterDef>, value: i64) -> f64 {
        let def = &self.rules.counters[id];
        let Some(worth) = &def.worth else { return 0.0 };
        let at = |value| {
            let mut facts = Facts::of_hero(self.known.facts.hero.clone());
            facts.set_local(FormulaInput::Value.id(), value);
            ExprEvaluator::peek(self.rules, facts, worth) as f64
        };
        let change = at(value) - at(facts.counter(holder, def));
        facts.set_counter(holder, def, value);
        change
    }

    fn change_item(self, facts: &mut Facts, change: impl Fn(Item) -> Item) -> f64 {
        let Some(item) = facts.item_mut(ItemRole::Item) else { return 0.0 };
        let before = std::mem::replace(item, change(*item));
        self.worth_of_owning(*item) - self.worth_of_owning(before)
    }

    pub(super) fn is_hungry(self) -> bool {
        self.rules
            .hunger_at(self.known.stat(Stat::Nutrition))
            .is_some_and(|state| state.say.is_some())
    }

    fn is_afflicted_by(self, id: Id<IntrinsicDef>) -> bool {
        self.known.hero.has(id) && self.rules.intrinsics[id].tone == Tone::Bad
    }

    fn is_desperate(self) -> bool {
        self.is_in_danger && self.known.stat(Stat::Hp) * 3 <= self.known.stat(Stat::MaxHp)
    }

    /// `above` is how far the mean of its amount lies above the amount that it holds.
    fn worth_of_effect(self, facts: &Facts, effect: &Effect, above: i64) -> f64 {
        let mean = |amount: i64| (amount + above) as f64;
        let attributes = &self.known.hero.attributes;
        match *effect {
            Effect::ChangeStat(stat, by) => mean(by) * self.worth_of_a_point(stat, by),
            Effect::Lose { attribute, amount, .. } => {
                let left = attributes.get(attribute) - amount - 2 * above;
                -mean(amount) * if left < LOW_ATTRIBUTE { 25.0 } else { 4.0 }
            }
            Effect::Raise(count) => 8.0 * mean(count),
            Effect::Improve(_) => 8.0,
            Effect::Restore => {
                let lost = |&it| attributes.peak(it) - attributes.get(it);
                4.0 * Attribute::VARIANTS.iter().map(lost).sum::<i64>() as f64
            }
            Effect::Grant(id, turns) => self.worth_of_intrinsic(id, turns.map(|it| it + above)),
            Effect::Cure(id) | Effect::Revoke(id) if self.is_afflicted_by(id) => {
                let waiting = self.known.harm_of_waiting(self.rules);
                if waiting.kills { FATAL } else { 15.0 }
            }
            Effect::Frighten { .. } | Effect::Teleport { .. } if self.is_desperate() => 40.0,
            Effect::Polymorph { .. } | Effect::Teleport { .. } | Effect::Beam(_) => -100.0,
            Effect::Anger(..) => -FATAL / 4.0,
            Effect::Hurt(amount) | Effect::Soften(amount) => 0.5 * mean(amount),
            Effect::Wish => 200.0,
            Effect::Give(kind) => self.worth_of_owning(Item::plain(&self.rules.items[kind])),
            Effect::Find(..) => 6.0,
            Effect::EachCarried(rule) | Effect::OneCarried(_, rule, _) => {
                self.worth_to_the_pack(facts, rule)
            }
            _ => 0.0,
        }
    }

    fn worth_of_a_point(self, stat: Stat, by: i64) -> f64 {
        let level = self.known.stat(Stat::Xl);
        match stat {
            Stat::MaxHp => 4.0,
            Stat::Xl => LEVEL,
            Stat::Luck => 12.0,
            Stat::Gold => 0.02,
            Stat::Experience => {
                LEVEL
                    / (self.rules.experience_for(level + 1) - self.rules.experience_for(level))
                        .max(1) as f64
            }
            Stat::Nutrition if self.is_hungry() => 60.0 / by.abs().max(200) as f64,
            _ => 0.0,
        }
    }

    pub(super) fn worth_of_intrinsic(self, id: Id<IntrinsicDef>, turns: Option<i64>) -> f64 {
        let def = &self.rules.intrinsics[id];
        let is_a_handicap =
            def.abilities.iter().any(|it| it.is_a_handicap() || *it == Ability::Helpless);
        match (def.tone, turns) {
            _ if self.known.facts.hero.innate.contains(id.index()) => 0.0,
            (Tone::Good | Tone::Great, None) => 60.0,
            (Tone::Good | Tone::Great, Some(_))
                if self.is_desperate() && !self.known.hero.has(id) =>
            {
                25.0
            }
            (Tone::Good | Tone::Great, Some(_)) => 3.0,
            (_, Some(turns)) if is_a_handicap => -0.4 * turns as f64,
            _ => -100.0,
        }
    }

    /// What running `rule` on the hero's things is worth: the most that it does to any one of them.
    fn worth_to_the_pack(self, facts: &Facts, rule: Id<RuleDef>) -> f64 {
        let prized = facts
            .hero
            .carried
            .iter()
            .filter(|it| it.equipped || self.rules.items[it.item.kind].seeks);
        let costs = |it: &ItemFacts| {
            Harm::of(
                self.rules,
                ScriptId::Rule(rule),
                facts.clone().holding(ItemRole::Item, Some(*it)),
            )
            .costs
        };
        match prized.clone().next().is_some_and(costs) {
            true => -10.0,
            false => prized.map(|it| self.need_of(it.item)).fold(0.0, f64::max),
        }
    }
}
