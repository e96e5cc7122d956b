//! The trace of a rule: a line for each rule entered, condition, roll and step, to show why it did what it did.

use super::{effect::Effect, steps::StepEvaluator, trace_line::TraceLine};
use crate::rules::defs::{Expr, Step};

impl StepEvaluator<'_> {
    #[inline]
    pub(super) fn trace(&mut self, text: impl FnOnce() -> String) {
        if self.scope.traces {
            self.add_line(text);
        }
    }

    /// Kept out of line, so that the wording costs a rule nothing when there is no trace.
    #[cold]
    #[inline(never)]
    fn add_line(&mut self, text: impl FnOnce() -> String) {
        self.evaluation.trace.push(TraceLine { depth: self.nesting, text: text() });
    }

    /// Traces a condition, with the values of the variables that it names.
    #[inline]
    pub(super) fn trace_condition(&mut self, what: &str, when: &Expr, holds: bool) {
        if self.scope.traces {
            self.add_condition(what, when, holds);
        }
    }

    #[cold]
    fn add_condition(&mut self, what: &str, when: &Expr, holds: bool) {
        let value = |var| Some(format!("{var} = {}", self.scope.stored(var)?));
        let mut values: Vec<_> = when.variables().filter_map(value).collect();
        values.sort();
        values.dedup();
        let values =
            if values.is_empty() { String::new() } else { format!(" ({})", values.join(", ")) };
        let written = Vec::from_iter(when.text().split_whitespace()).join(" ");
        self.trace(|| format!("{what}: {written} → {holds}{values}"));
    }

    /// Traces a step that asks for an effect, with what its dice came to.
    #[inline]
    pub(super) fn trace_step(&mut self, step: &Step, effect: Option<&Effect>) {
        use Effect::*;
        self.trace(|| {
            let name: &str = step.into();
            let rolled = |amount: &i64| match step.exprs().first() {
                Some(expr) if expr.constant().is_none() => format!("{} → {amount}", expr.text()),
                _ => amount.to_string(),
            };
            let detail = match effect {
                Some(Say(text, _)) => format!("\"{text}\""),
                Some(Show(id)) => id.to_string(),
                Some(Grant(id, None) | Cure(id) | Revoke(id)) => id.to_string(),
                Some(Grant(id, Some(turns))) => format!("{id}, {}", rolled(turns)),
                Some(Give(id) | Transform(id)) => id.to_string(),
                Some(Become(id)) => id.to_string(),
                Some(FoeBecomes(id)) => id.to_string(),
                Some(EachCarried(id) | OneCarried(_, id, _)) => id.to_string(),
                Some(Summon(summons)) => format!("{}, {}", summons.monster, rolled(&summons.count)),
                Some(Tally(name, amount)) => format!("{name}, {}", rolled(amount)),
                Some(Find(tag, _)) => tag.to_string(),
                Some(Place(placing)) => format!("{:?}", placing.what),
                Some(Beam(beam)) => rolled(&beam.damage),
                Some(
                    Damage { amount, .. }
                    | Lose { amount, .. }
                    | Soften(amount)
                    | Raise(amount)
                    | Hurt(amount)
                    | Detect { turns: amount, .. }
                    | Scry { turns: amount, .. }
                    | Frighten { turns: amount, .. },
                ) => rolled(amount),
                _ => return name.to_owned(),
            };
            format!("{name} {detail}")
        });
    }
}
