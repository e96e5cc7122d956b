//! Evaluates expressions against one set of facts.

use std::{borrow::Cow, fmt};

use smallvec::SmallVec;

use super::{
    bounds::{Bounds, UnrolledAmount},
    chooser::{Chooser, Dice},
    facts::Facts,
};
use crate::rules::{
    defs::{Expr, FormulaInput, ItemField, LocalVariable, Operator, STAT_LIMIT, Stat, Term, Var},
    fault::Fault,
    id::Id,
    rule_set::Rules,
};

pub(super) const MAX_DICE: i64 = 1000;
/// How deeply formulas may refer to other formulas, or to a weapon's dice.
pub(super) const MAX_INDIRECTION: usize = 8;
/// The most operations (terms evaluated and dice rolled) in one run of a rule.
pub(super) const MAX_WORK: usize = 200_000;

/// Why a rule did not run to its end.
#[derive(Debug)]
pub(crate) enum Halt {
    /// `Stop`: what came before still happens.
    Stop,
    /// `Refuse`: nothing happens, and no time passes.
    Refused(String),
    /// The exact value of this amount is needed, but the odds had left it unrolled.
    NeedsExactAmount(Expr),
    Fault(Fault),
}

/// A value, or the `Halt` that cut the rule short. Boxed, so that each term returns its number in a register.
pub(super) type OrHalt<T> = Result<T, Box<Halt>>;

/// Evaluates rule expressions, such as `d6 + luck`, against `Facts`, with a `Chooser` for their dice.
pub(crate) struct ExprEvaluator<'a> {
    pub(super) rules: &'a Rules,
    pub(super) facts: Cow<'a, Facts>,
    /// Values for `$` variables, which override any in the facts.
    given: &'a [(FormulaInput, i64)],
    /// Whether anyone will read the messages, or see the animations.
    pub(super) narrates: bool,
    /// Whether a question that the facts do not answer stops the rule, for the player to be asked.
    pub(super) asks_the_player: bool,
    pub(super) traces: bool,
    pub(super) chooser: &'a mut dyn Chooser,
    /// Variables that hold dice which the odds have left unrolled.
    pub(super) unrolled: Vec<(Var, UnrolledAmount)>,
    /// Whether the path through the rule depends on the current expression.
    deciding: bool,
    indirection: usize,
    work: usize,
}

impl<'a> ExprEvaluator<'a> {
    pub(crate) fn new(rules: &'a Rules, facts: Facts, chooser: &'a mut dyn Chooser) -> Self {
        Self::of(rules, Cow::Owned(facts), &[], chooser)
    }

    /// Borrows the facts, for expressions alone: they change no facts and so need no copy.
    pub(crate) fn over(
        rules: &'a Rules,
        facts: &'a Facts,
        given: &'a [(FormulaInput, i64)],
        chooser: &'a mut dyn Chooser,
    ) -> Self {
        Self::of(rules, Cow::Borrowed(facts), given, chooser)
    }

    fn of(
        rules: &'a Rules,
        facts: Cow<'a, Facts>,
        given: &'a [(FormulaInput, i64)],
        chooser: &'a mut dyn Chooser,
    ) -> Self {
        let narrates = chooser.rolls();
        Self {
            rules,
            facts,
            given,
            narrates,
            asks_the_player: false,
            traces: false,
            chooser,
            unrolled: Vec::new(),
            deciding: false,
            indirection: 0,
            work: 0,
        }
    }

    pub(crate) fn narrating(self, narrates: bool) -> Self {
        Self { narrates, ..self }
    }

    pub(crate) fn asking(self, asks_the_player: bool) -> Self {
        Self { asks_the_player, ..self }
    }

    pub(crate) fn tracing(self, traces: bool) -> Self {
        Self { traces, narrates: self.narrates || traces, ..self }
    }

    /// The number of operations so far, as a measure of the time taken.
    pub(crate) fn work(&self) -> usize {
        self.work
    }

    pub(super) fn note_work(&mut self, work: usize) {
        self.work += work;
    }

    /// The value of an expression that stands alone, outside any rule.
    pub(crate) fn value(&mut self, expr: &Expr) -> Result<i64, Fault> {
        self.decide(expr).map_err(|halt| match *halt {
            Halt::Fault(fault) => fault,
            _ => expr.fault("no value"),
        })
    }

    /// Evaluates a value that is only displayed or derived. Its dice have a fixed seed, and a fault reads as 0.
    pub(crate) fn peek(rules: &Rules, facts: Facts, expr: &Expr) -> i64 {
        ExprEvaluator::new(rules, facts, &mut Dice::new(0)).value(expr).unwrap_or_default()
    }

    #[inline]
    pub(super) fn decide(&mut self, expr: &Expr) -> OrHalt<i64> {
        self.deciding = true;
        self.bounded(expr)
    }

    pub(super) fn holds(&mut self, condition: &Expr) -> OrHalt<bool> {
        Ok(self.decide(condition)? != 0)
    }

    /// Evaluates an amount, such as damage, that need not affect the path. Real dice give it exactly; the odds give
    /// only its range, unless they have found that it matters.
    pub(super) fn amount(&mut self, expr: &Expr, is_stored: bool) -> OrHalt<Bounds> {
        self.deciding = self.chooser.tracks(expr, is_stored);
        if self.deciding || self.chooser.rolls() {
            return Ok(self.bounded(expr)?.into());
        }
        self.bounds(expr).ok_or_else(|| Halt::NeedsExactAmount(expr.clone()).into())
    }

    /// The value of `var` before an assignment. It may be a range only if the last amount's dice were not deciding.
    pub(super) fn base(&mut self, var: Var, whole: &Expr) -> OrHalt<Bounds> {
        match self.bounds_of_variable(var) {
            Some(bounds) if !self.deciding => Ok(bounds),
            _ => Ok(self.read(var, whole)?.into()),
        }
    }

    /// `value`, held within a stat's limits, so that the rule's later steps read what the game will really store.
    pub(super) fn kept_in_range(
        &mut self,
        stat: Stat,
        value: Bounds,
        whole: &Expr,
    ) -> OrHalt<Bounds> {
        let (least, most) = self.facts.hero.range_of(self.rules, stat);
        let kept = value.map(|it| it.clamp(least, most));
        match stat {
            Stat::Hp => Ok(kept.combine(self.base(Var::Stat(Stat::MaxHp), whole)?, i64::min)),
            Stat::MaxHp => {
                // Only `hp` itself is kept as a range, so dice that may drag it down are rolled.
                let hp = self.base(Var::Stat(Stat::Hp), whole)?;
                match kept.least < hp.most && kept.exact().and(hp.exact()).is_none() {
                    true => Err(Halt::NeedsExactAmount(whole.clone()).into()),
                    false => Ok(kept),
                }
            }
            _ => Ok(kept),
        }
    }

    pub(super) fn unrolled_behind(&self, var: Var) -> Option<&UnrolledAmount> {
        self.unrolled.iter().find(|(held, _)| *held == var.set_through()).map(|(_, it)| it)
    }

    #[inline]
    fn bounded(&mut self, expr: &Expr) -> OrHalt<i64> {
        Ok(self.term(expr.term(), expr)?.clamp(-STAT_LIMIT, STAT_LIMIT))
    }

    /// Handles plain numbers and stats inline, since most terms are too simple to be worth a call.
    #[inline(always)]
    fn term(&mut self, term: &Term, whole: &Expr) -> OrHalt<i64> {
        self.work += 1;
        match *term {
            Term::Number(value) => Ok(value),
            Term::Var(Var::Stat(stat)) if self.unrolled.is_empty() => {
                Ok(self.facts.hero.stat(stat))
            }
            _ => self.compound(term, whole),
        }
    }

    #[inline(never)]
    fn compound(&mut self, term: &Term, whole: &Expr) -> OrHalt<i64> {
        if self.work > MAX_WORK {
            return Err(halt(whole, format_args!("more than {MAX_WORK} operations")));
        }
        match term {
            Term::Number(value) => Ok(*value),
            // A saved game may hold an expression from before a pack was edited.
            Term::Formula(id) => match self.rules.formulas.get(*id) {
                Some(formula) => self.indirect(&formula.value),
                None => Err(halt(whole, format_args!("no formula `{id}`"))),
            },
            Term::Beneath(expr) => self.indirect(expr),
            // A flood or a search reads these for each of its squares.
            Term::Var(Var::Local(name)) if let Some(value) = self.given(*name) => Ok(value),
            Term::Var(var) => self.read(*var, whole),
            Term::Test(test) => Ok(self.test(*test).into()),
            Term::If(parts) => {
                let holds = self.term(&parts[0], whole)? != 0;
                self.term(&parts[if holds { 1 } else { 2 }], whole)
            }
            Term::Dice(parts) => {
                let (count, sides) = (self.term(&parts[0], whole)?, self.term(&parts[1], whole)?);
                if !(0..=MAX_DICE).contains(&count) || !(1..=STAT_LIMIT).contains(&sides) {
                    return Err(halt(whole, format_args!("cannot roll {count}d({sides})")));
                }
                self.work += count as usize;
                Ok(self.dice(count as u64, sides as u64) as i64)
            }
            Term::Binary(operator, parts) => {
                let left = self.term(&parts[0], whole)?;
                match operator {
                    Operator::And if left == 0 => return Ok(0),
                    Operator::Or if left != 0 => return Ok(1),
                    _ => {}
                }
                let right = self.term(&parts[1], whole)?;
                let result = match operator {
                    Operator::Chance if right <= 0 => Err("a chance out of zero or less"),
                    Operator::Chance => {
                        Ok(self.chance(left.clamp(0, right) as u64, right as u64).into())
                    }
                    _ => operator.apply(left, right),
                };
                result.map_err(|cause| halt(whole, format_args!("{cause}")))
            }
        }
    }

    fn dice(&mut self, count: u64, sides: u64) -> u64 {
        match self.deciding {
            true => self.chooser.deciding_dice(count, sides),
            false => self.chooser.amount_dice(count, sides),
        }
    }

    fn chance(&mut self, wins: u64, out_of: u64) -> bool {
        match wins {
            0 => false,
            _ if wins == out_of => true,
            _ if self.deciding => self.chooser.pick(&[wins, out_of - wins]) == 0,
            _ => self.dice(1, out_of) > out_of - wins,
        }
    }

    #[inline(never)]
    pub(super) fn read(&mut self, var: Var, whole: &Expr) -> OrHalt<i64> {
        if let Some(unrolled) = self.unrolled_behind(var) {
            return Err(Halt::NeedsExactAmount(unrolled.source.clone()).into());
        }
        if var.is_rolled_afresh() {
            let rolls = self.dice_of(var).into_iter();
            return rolls.map(|dice| Ok(var.counted(self.indirect(dice)?))).sum();
        }
        self.stored(var).ok_or_else(|| halt(whole, format_args!("`{var}` has no value yet")))
    }

    /// Reads a variable without rolling. Anything absent, such as an item that was destroyed, reads as zero.
    #[inline]
    pub(super) fn stored(&self, var: Var) -> Option<i64> {
        let facts = &self.facts;
        Some(match var {
            Var::NextLevel => self.rules.experience_for(facts.hero.stat(Stat::Xl) + 1),
            Var::Stat(stat) => facts.hero.stat(stat),
            Var::Attribute(attribute) => facts.hero.attributes[attribute as usize],
            Var::Fountain(flag) => facts.feature.is_some_and(|feature| feature.flag(flag)).into(),
            Var::Foe(field) => facts.foe.as_ref().map_or(0, |foe| foe.fields[field as usize]),
            Var::Item(role, field) => facts.item(role).map_or(0, |held| match field {
                ItemField::Carried => held.carried.into(),
                ItemField::Equipped => held.equipped.into(),
                ItemField::Nutrition => self.rules.items[held.item.kind].nutrition.into(),
                ItemField::Unique => self.rules.items[held.item.kind].unique.into(),
                _ => held.item.get(field),
            }),
            Var::FeaturePresent => facts.feature.is_some().into(),
            Var::SeeksClass => facts.sought.and_then(|it| self.rules.class_of(it)).is_some().into(),
            Var::FormDamage => return None,
            Var::Counter(holder, id) => facts.counter(holder, self.rules.counters.get(id)?),
            Var::Local(name) => {
                self.given(name).or_else(|| Some(facts.locals.iter().find(|it| it.0 == name)?.1))?
            }
        })
    }

    #[inline]
    fn given(&self, name: Id<LocalVariable>) -> Option<i64> {
        self.given.iter().find(|(given, _)| given.id() == name).map(|(_, value)| *value)
    }

    /// The dice that make up a weapon's damage or accuracy, or the melee damage of the polymorphed hero.
    pub(super) fn dice_of(&self, var: Var) -> SmallVec<[&'a Expr; 2]> {
        let rules = self.rules;
        let Var::Item(role, field) = var else {
            let form = self.facts.hero.form.into_iter();
            return form
                .flat_map(|id| rules.monsters[id].blows())
                .map(|(_, it)| &it.damage)
                .collect();
        };
        let weapon = self.facts.item(role).map(|held| &rules.items[held.item.kind]).into_iter();
        weapon
            .map(|def| if field == ItemField::Damage { &def.damage } else { &def.accuracy })
            .collect()
    }

    fn indirect(&mut self, expr: &Expr) -> OrHalt<i64> {
        if self.indirection == MAX_INDIRECTION {
            return Err(halt(
                expr,
                format_args!("formulas nested more than {MAX_INDIRECTION} deep"),
            ));
        }
        self.indirection += 1;
        let value = self.term(expr.term(), expr);
        self.indirection -= 1;
        value
    }
}

#[cold]
fn halt(expr: &Expr, cause: fmt::Arguments) -> Box<Halt> {
    Halt::Fault(expr.fault(&cause.to_string())).into()
}
