//! The least and the most that an expression can come to, found without trying each face of its dice.

use super::{
    Expr, STAT_LIMIT, Scope, Var,
    expr::{Operator, Term},
    scope::{MAX_DICE, MAX_INDIRECTION, MAX_WORK},
};

/// A range that a number is sure to lie in. It may be wider than the number's true range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub least: i64,
    pub most: i64,
}

/// An amount whose dice the odds have left unrolled, since nothing has depended on it yet.
#[derive(Debug, Clone)]
pub(crate) struct Unrolled {
    pub bounds: Bounds,
    /// The expression to go through face by face, should the exact amount come to matter.
    pub source: Expr,
}

impl From<i64> for Bounds {
    fn from(value: i64) -> Self {
        Self { least: value, most: value }
    }
}

impl Bounds {
    const TRUTH: Self = Self { least: 0, most: 1 };

    /// The number, if it can be only one.
    pub fn exact(self) -> Option<i64> {
        (self.least == self.most).then_some(self.least)
    }

    /// Applies a function that never falls as its argument rises.
    pub fn map(self, rising: impl Fn(i64) -> i64) -> Self {
        Self { least: rising(self.least), most: rising(self.most) }
    }

    /// Applies a function that is at its least and its most where both arguments are at an end.
    pub fn combine(self, other: Self, function: impl Fn(i64, i64) -> i64) -> Self {
        let ends = |a| Self::from(function(a, other.least)).or(function(a, other.most).into());
        ends(self.least).or(ends(self.most))
    }

    /// The range that covers both.
    pub fn or(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    fn contains(self, value: i64) -> bool {
        (self.least..=self.most).contains(&value)
    }

    fn truth(self) -> Self {
        match self.exact() {
            Some(0) => 0.into(),
            _ if self.contains(0) => Self::TRUTH,
            _ => 1.into(),
        }
    }

    /// `None` if the operator might go wrong for some values in these ranges.
    fn operate(self, operator: Operator, other: Self) -> Option<Self> {
        use Operator::*;
        let corners = || {
            let corner = |a, b| operator.apply(a, b).ok().map(Self::from);
            let ends = |a| Some(corner(a, other.least)?.or(corner(a, other.most)?));
            Some(ends(self.least)?.or(ends(self.most)?))
        };
        match operator {
            Chance if other.least <= 0 => None,
            Chance if self.most <= 0 => Some(0.into()),
            Chance if self.least >= other.most => Some(1.into()),
            Chance => Some(Self::TRUTH),
            _ if self.exact().is_some() && other.exact().is_some() => corners(),
            Or => Some(self.truth().combine(other.truth(), i64::max)),
            And => Some(self.truth().combine(other.truth(), i64::min)),
            Equal | Unequal => Some(Self::TRUTH),
            Over | Remainder if other.contains(0) => None,
            Remainder => Some(other.or(0.into())),
            Power if self.least < 1 => None,
            AtMost | AtLeast | Below | Above | Plus | Minus | Times | Over | Min | Max | Power => {
                corners()
            }
        }
    }
}

impl Scope<'_> {
    /// The range of `expr`, or `None` if some fall of its dice might make it go wrong.
    pub fn bounds(&mut self, expr: &Expr) -> Option<Bounds> {
        Some(self.bounds_of(expr.term(), 0)?.map(|value| value.clamp(-STAT_LIMIT, STAT_LIMIT)))
    }

    fn bounds_of(&mut self, term: &Term, indirection: usize) -> Option<Bounds> {
        self.note_work(1);
        if self.work() > MAX_WORK || indirection > MAX_INDIRECTION {
            return None;
        }
        match term {
            Term::Number(value) => Some((*value).into()),
            Term::Test(test) => Some(i64::from(self.test(*test)).into()),
            Term::Formula(id) => {
                self.bounds_of(self.rules.formulas.get(*id)?.value.term(), indirection + 1)
            }
            Term::Var(var) if var.is_rolled_afresh() => {
                self.dice_of(*var).into_iter().try_fold(Bounds::from(0), |sum, dice| {
                    let part = self.bounds_of(dice.term(), indirection + 1)?;
                    Some(sum.combine(part, |sum, part| sum + var.counted(part)))
                })
            }
            Term::Var(var) => self.bounds_of_variable(*var),
            Term::If(parts) => {
                let [when, then, otherwise] = &**parts;
                let holds = self.bounds_of(when, indirection)?.truth().exact();
                let mut side = |term| self.bounds_of(term, indirection);
                match holds {
                    Some(0) => side(otherwise),
                    Some(_) => side(then),
                    None => Some(side(then)?.or(side(otherwise)?)),
                }
            }
            Term::Dice(parts) => {
                let count = self.bounds_of(&parts[0], indirection)?;
                let sides = self.bounds_of(&parts[1], indirection)?;
                let can_be_rolled = count.least >= 0
                    && count.most <= MAX_DICE
                    && sides.least >= 1
                    && sides.most <= STAT_LIMIT;
                can_be_rolled.then(|| {
                    self.note_work(count.most as usize);
                    Bounds { least: count.least, most: count.most * sides.most }
                })
            }
            Term::Binary(operator, parts) => {
                let left = self.bounds_of(&parts[0], indirection)?;
                match (operator, left.truth().exact()) {
                    (Operator::And, Some(0)) | (Operator::Or, Some(1)) => Some(left.truth()),
                    _ => left.operate(*operator, self.bounds_of(&parts[1], indirection)?),
                }
            }
        }
    }

    pub(super) fn bounds_of_variable(&self, var: Var) -> Option<Bounds> {
        let stored = self.stored(var)?;
        let Some(unrolled) = self.unrolled_behind(var) else { return Some(stored.into()) };
        // The facts hold the least that an unrolled amount can be, unless its item has since gone.
        Some(unrolled.bounds.map(|value| stored + value - unrolled.bounds.least))
    }
}
