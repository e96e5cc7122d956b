//! Finds the least and the most that an expression can come to, without trying each face of its dice.

use super::{
    bounds::Bounds,
    expressions::{ExprEvaluator, MAX_DICE, MAX_INDIRECTION, MAX_WORK},
};
use crate::rules::defs::{Expr, Operator, STAT_LIMIT, Term, Var};

impl ExprEvaluator<'_> {
    /// The range of `expr`, or `None` if some roll of its dice might cause a fault.
    pub(crate) fn bounds(&mut self, expr: &Expr) -> Option<Bounds> {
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
            Term::Beneath(expr) => self.bounds_of(expr.term(), indirection + 1),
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
