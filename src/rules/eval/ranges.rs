//! Evaluates expressions to ranges, over facts in which some variables are only known to lie in a range.

use super::{
    bounds::{Bounds, UnrolledAmount},
    chooser::Dice,
    expressions::ExprEvaluator,
    facts::Facts,
};
use crate::rules::{
    defs::{Expr, FormulaInput, Holder, STAT_LIMIT, Template, Var},
    rule_set::Rules,
};

/// Facts with ranges in place of some of their numbers. It rolls no dice.
pub(crate) struct RangeEvaluator<'a> {
    rules: &'a Rules,
    /// A variable that has a range holds the least of it here.
    pub facts: Facts,
    ranges: Vec<(Var, UnrolledAmount)>,
    /// The operations so far.
    pub work: usize,
}

impl<'a> RangeEvaluator<'a> {
    const ANYTHING: Bounds = Bounds { least: -STAT_LIMIT, most: STAT_LIMIT };

    pub(crate) fn new(rules: &'a Rules, facts: Facts) -> Self {
        Self { rules, facts, ranges: Vec::new(), work: 0 }
    }

    fn evaluate<T>(&mut self, read: impl FnOnce(&mut ExprEvaluator) -> T) -> T {
        let mut dice = Dice::new(0);
        let mut scope = ExprEvaluator::over(self.rules, &self.facts, &[], &mut dice);
        scope.unrolled = std::mem::take(&mut self.ranges);
        let value = read(&mut scope);
        (self.work, self.ranges) = (self.work + scope.work(), scope.unrolled);
        value
    }

    /// An expression that might cause a fault could come to anything.
    pub(crate) fn of(&mut self, expr: &Expr) -> Bounds {
        self.evaluate(|scope| scope.bounds(expr)).unwrap_or(Self::ANYTHING)
    }

    /// Whether a condition holds, or `None` if it could go either way.
    pub(crate) fn holds(&mut self, condition: &Expr) -> Option<bool> {
        self.of(condition).truth().exact().map(|truth| truth != 0)
    }

    /// `None` for a `$` variable that has no value yet.
    pub(crate) fn of_variable(&mut self, var: Var) -> Option<Bounds> {
        self.evaluate(|scope| scope.bounds_of_variable(var))
    }

    pub(crate) fn fill(&mut self, text: &Template) -> Template {
        self.evaluate(|scope| scope.fill(text))
    }

    /// Gives a range to a stat, a counter or a `$` variable. Any other variable keeps its value.
    pub(crate) fn assume(&mut self, var: Var, bounds: Bounds) {
        let bounds = match var {
            Var::Counter(_, id) => bounds.map(|value| self.rules.counters[id].bounded(value)),
            _ => bounds.map(|value| value.clamp(-STAT_LIMIT, STAT_LIMIT)),
        };
        match var {
            Var::Local(name) => self.facts.set_local(name, bounds.least),
            Var::Stat(stat) => self.facts.hero_mut().stats[stat as usize] = bounds.least,
            Var::Counter(Holder::Hero | Holder::Game | Holder::Floor, id) => {
                let counters = &mut self.facts.hero_mut().counters;
                counters.retain(|(other, _)| *other != id);
                counters.push((id, bounds.least));
            }
            Var::Counter(holder, id) => {
                _ = self.facts.set_counter(holder, &self.rules.counters[id], bounds.least)
            }
            _ => return,
        }
        self.ranges.retain(|(other, _)| *other != var);
        if bounds.exact().is_none() {
            self.ranges.push((var, UnrolledAmount { bounds, source: Expr::zero() }));
        }
    }

    /// Gives a range to one of the `$` variables that the engine hands to rules.
    pub(crate) fn give(&mut self, input: FormulaInput, bounds: Bounds) {
        self.assume(Var::Local(input.id()), bounds);
    }
}
