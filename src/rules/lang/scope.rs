//! Evaluates expressions against one set of facts.

use std::{borrow::Cow, fmt};

use super::{
    Chooser, Dice, Expr, Facts, Hand, ItemField, STAT_LIMIT, Var,
    expr::{Operator, Term},
};
use crate::rules::{Fault, Rules, Stat, engine::Given};

const MAX_DICE: i64 = 1000;
/// Formulas within formulas, and a weapon's dice within those.
const MAX_INDIRECTION: usize = 8;
/// Terms worked out and dice rolled, in one run of a rule.
const MAX_WORK: usize = 200_000;

/// Why a rule did not run to its end.
#[derive(Debug)]
pub(crate) enum Halt {
    /// `Stop`: what came before still happens.
    Stop,
    /// `Refuse`: nothing happens, and no time passes.
    Refused(String),
    /// A condition read dice that were stored without being enumerated.
    Untracked(Var),
    Fault(Fault),
}

/// Boxed, so that a number comes back from each term in a register.
pub(super) type OrHalt<T> = Result<T, Box<Halt>>;

pub(crate) struct Scope<'a> {
    pub(super) rules: &'a Rules,
    pub(super) facts: Cow<'a, Facts>,
    /// Values for `$` variables, which come before any in the facts.
    given: &'a [(Given, i64)],
    /// Whether anyone will read the messages, or see the animations.
    pub(super) narrates: bool,
    pub(super) chooser: &'a mut dyn Chooser,
    /// Variables that hold dice which were not enumerated.
    pub(super) vague: Vec<Var>,
    /// Whether the path through the rule depends on the expression in hand.
    deciding: bool,
    /// Whether the expression in hand has met a die that was not enumerated.
    pub(super) met_dice: bool,
    indirection: usize,
    work: usize,
}

impl<'a> Scope<'a> {
    pub fn new(rules: &'a Rules, facts: Facts, chooser: &'a mut dyn Chooser) -> Self {
        Self::of(rules, Cow::Owned(facts), &[], chooser)
    }

    /// For expressions, which change no facts and so need no copy of them.
    pub fn over(
        rules: &'a Rules,
        facts: &'a Facts,
        given: &'a [(Given, i64)],
        chooser: &'a mut dyn Chooser,
    ) -> Self {
        Self::of(rules, Cow::Borrowed(facts), given, chooser)
    }

    fn of(
        rules: &'a Rules,
        facts: Cow<'a, Facts>,
        given: &'a [(Given, i64)],
        chooser: &'a mut dyn Chooser,
    ) -> Self {
        let (narrates, deciding, met_dice) = (chooser.rolls(), false, false);
        Self {
            rules,
            facts,
            given,
            narrates,
            chooser,
            vague: Vec::new(),
            deciding,
            met_dice,
            indirection: 0,
            work: 0,
        }
    }

    pub fn narrating(self, narrates: bool) -> Self {
        Self { narrates, ..self }
    }

    /// A measure of the time that it has taken so far.
    pub fn work(&self) -> usize {
        self.work
    }

    pub(super) fn note_work(&mut self, work: usize) {
        self.work += work;
    }

    /// The value of an expression that stands alone, outside any rule.
    pub fn value(&mut self, expr: &Expr) -> Result<i64, Fault> {
        self.decide(expr).map_err(|halt| match *halt {
            Halt::Fault(fault) => fault,
            _ => expr.fault("no value"),
        })
    }

    /// For what is only displayed or derived: any dice always fall alike, and a fault reads as 0.
    pub fn peek(rules: &Rules, facts: Facts, expr: &Expr) -> i64 {
        Scope::new(rules, facts, &mut Dice::new(0)).value(expr).unwrap_or_default()
    }

    #[inline]
    pub(super) fn decide(&mut self, expr: &Expr) -> OrHalt<i64> {
        self.deciding = true;
        self.bounded(expr)
    }

    pub(super) fn holds(&mut self, condition: &Expr) -> OrHalt<bool> {
        Ok(self.decide(condition)? != 0)
    }

    pub(super) fn amount(&mut self, expr: &Expr) -> OrHalt<i64> {
        (self.deciding, self.met_dice) = (false, false);
        self.bounded(expr)
    }

    #[inline]
    fn bounded(&mut self, expr: &Expr) -> OrHalt<i64> {
        Ok(self.term(expr.term(), expr)?.clamp(-STAT_LIMIT, STAT_LIMIT))
    }

    /// Most terms are plain numbers, which are not worth a call.
    #[inline]
    fn term(&mut self, term: &Term, whole: &Expr) -> OrHalt<i64> {
        self.work += 1;
        match *term {
            Term::Number(value) => Ok(value),
            Term::Var(Var::Stat(stat)) if self.vague.is_empty() => Ok(self.facts.hero.stat(stat)),
            _ => self.compound(term, whole),
        }
    }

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
                Ok((0..count).map(|_| self.die(sides as u64) as i64).sum())
            }
            Term::Binary(operator, parts) => {
                let left = self.term(&parts[0], whole)?;
                match operator {
                    Operator::And if left == 0 => return Ok(0),
                    Operator::Or if left != 0 => return Ok(1),
                    _ => {}
                }
                let right = self.term(&parts[1], whole)?;
                let result = self.operate(*operator, left, right);
                result.map_err(|cause| halt(whole, format_args!("{cause}")))
            }
        }
    }

    fn die(&mut self, sides: u64) -> u64 {
        if self.deciding {
            return self.chooser.deciding_die(sides);
        }
        self.met_dice = true;
        self.chooser.amount_die(sides)
    }

    #[inline]
    fn operate(&mut self, operator: Operator, a: i64, b: i64) -> Result<i64, &'static str> {
        use Operator::*;
        match operator {
            Over | Remainder if b == 0 => return Err("division by zero"),
            Chance if b <= 0 => return Err("a chance out of zero or less"),
            Or | And => Some((b != 0).into()),
            Equal => Some((a == b).into()),
            Unequal => Some((a != b).into()),
            AtMost => Some((a <= b).into()),
            AtLeast => Some((a >= b).into()),
            Below => Some((a < b).into()),
            Above => Some((a > b).into()),
            Plus => a.checked_add(b),
            Minus => a.checked_sub(b),
            Times => a.checked_mul(b),
            Over => a.checked_div_euclid(b),
            Remainder => a.checked_rem_euclid(b),
            Min => Some(a.min(b)),
            Max => Some(a.max(b)),
            Power => b.try_into().ok().and_then(|power| a.checked_pow(power)),
            Chance => Some(self.chance(a.clamp(0, b) as u64, b as u64).into()),
        }
        .ok_or("a number out of range")
    }

    fn chance(&mut self, wins: u64, out_of: u64) -> bool {
        match wins {
            0 => false,
            _ if wins == out_of => true,
            _ if self.deciding => self.chooser.pick(&[wins, out_of - wins]) == 0,
            _ => self.die(out_of) > out_of - wins,
        }
    }

    #[inline]
    pub(super) fn read(&mut self, var: Var, whole: &Expr) -> OrHalt<i64> {
        if self.vague.contains(&var) {
            if self.deciding {
                return Err(Halt::Untracked(var).into());
            }
            self.met_dice = true;
        }
        if let Var::Item(hand, field @ (ItemField::Damage | ItemField::Accuracy)) = var {
            return self.weapon(hand, field);
        }
        if var == Var::FormDamage {
            let rules = self.rules;
            let blows =
                self.facts.hero.form.into_iter().flat_map(|form| rules.monsters[form].blows());
            return blows
                .map(|(_, blow)| Ok(self.indirect(&blow.damage)?.clamp(0, STAT_LIMIT)))
                .sum();
        }
        self.stored(var).ok_or_else(|| halt(whole, format_args!("`{var}` has no value yet")))
    }

    /// Anything that is absent, such as an item that was destroyed, reads as zero.
    #[inline]
    pub(super) fn stored(&self, var: Var) -> Option<i64> {
        let facts = &self.facts;
        Some(match var {
            Var::NextLevel => self.rules.experience_for(facts.hero.stat(Stat::Xl) + 1),
            Var::Stat(stat) => facts.hero.stat(stat),
            Var::Attribute(attribute) => facts.hero.attributes[attribute as usize],
            Var::Fountain(flag) => facts.feature.is_some_and(|feature| feature.flag(flag)).into(),
            Var::Foe(field) => facts.foe.map_or(0, |foe| foe.fields[field as usize]),
            Var::Item(hand, field) => facts.item(hand).map_or(0, |held| match field {
                ItemField::Carried => held.carried.into(),
                ItemField::Equipped => held.equipped.into(),
                ItemField::Nutrition => self.rules.items[held.item.kind].nutrition.into(),
                ItemField::Unique => self.rules.items[held.item.kind].unique.into(),
                _ => held.item.get(field),
            }),
            Var::SeeksClass => facts.sought.and_then(|it| self.rules.class_of(it)).is_some().into(),
            Var::FormDamage => return None,
            Var::Counter(id) => facts.hero.counter(self.rules.counters.get(id)?),
            Var::Local(name) => match self.given.iter().find(|(given, _)| given.id() == name) {
                Some((_, value)) => *value,
                None => facts.locals.iter().find(|(local, _)| *local == name)?.1,
            },
        })
    }

    /// A weapon's damage and accuracy are dice of its own, rolled at each reading.
    fn weapon(&mut self, hand: Hand, field: ItemField) -> OrHalt<i64> {
        let Some(held) = self.facts.item(hand) else { return Ok(0) };
        let def = &self.rules.items[held.item.kind];
        self.indirect(if field == ItemField::Damage { &def.damage } else { &def.accuracy })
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
