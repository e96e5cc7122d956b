//! Runs steps against facts, and lists the effects. It changes nothing in the game.

use smallvec::SmallVec;

use super::{
    bounds::{Bounds, UnrolledAmount},
    effect::Effect,
    expressions::{ExprEvaluator, Halt, OrHalt},
    facts::FeatureFacts,
};
use crate::rules::{
    defs::{Expr, ItemField, Outcome, Row, STAT_LIMIT, Step, Tone, Var},
    fault::Fault,
    id::Id,
};

/// The most steps in one run of a rule. Far beyond any real rule, it turns a runaway one into an error.
const MAX_STEPS: usize = 10_000;
pub(crate) const MAX_NESTING: usize = 100;

/// The result of running a rule once: the effects that it asks for, or its refusal.
#[derive(Debug, Default)]
pub(crate) struct Evaluation {
    /// The effects in order, each with the tone of the table row that it came from.
    pub effects: Vec<(Effect, Tone)>,
    /// The amounts that the odds have left unrolled, each with the index of its effect in `effects`.
    pub unrolled: Vec<(usize, UnrolledAmount)>,
    /// The feature after the rule's own changes to it, or unchanged if the action was refused.
    pub feature: Option<FeatureFacts>,
    /// Why the action was refused. The only effects are then the outcomes of the rows that enclose the `Refuse`.
    pub refusal: Option<String>,
    /// Which effects each labelled row gave. Only the odds keep this.
    pub rows: Vec<RowExtent>,
}

/// The effects that one labelled row gave, those of any rows within it included, as indices into `effects`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RowExtent {
    pub id: Id<Outcome>,
    pub start: usize,
    /// `None` if the row ended the whole action with `Stop`.
    pub end: Option<usize>,
}

impl RowExtent {
    pub(crate) fn holds(&self, effect: usize) -> bool {
        effect > self.start && self.end.is_none_or(|end| effect < end)
    }
}

impl Evaluation {
    pub(crate) fn outcomes(&self) -> impl Iterator<Item = Id<Outcome>> {
        self.outcomes_in_first(self.effects.len())
    }

    /// The outcomes among its first `count` effects.
    pub(crate) fn outcomes_in_first(&self, count: usize) -> impl Iterator<Item = Id<Outcome>> {
        self.effects[..count].iter().filter_map(|(effect, _)| match effect {
            Effect::Outcome(id) => Some(*id),
            _ => None,
        })
    }
}

/// Runs `steps`. Also returns the number of operations that it took, even if it halted.
pub(crate) fn evaluate(scope: ExprEvaluator, steps: &[Step]) -> (Result<Evaluation, Halt>, usize) {
    let (evaluation, rows, feature) = (Evaluation::default(), SmallVec::new(), scope.facts.feature);
    let mut run =
        StepEvaluator { scope, evaluation, rows, blame: None, amount: None, steps: 0, nesting: 0 };
    let result = match run.steps(steps).map_err(|halt| *halt) {
        Ok(()) | Err(Halt::Stop) => {
            Ok(Evaluation { feature: run.scope.facts.feature, ..run.evaluation })
        }
        Err(Halt::Refused(why)) => {
            let effects = run.rows.iter().map(|&(id, tone)| (Effect::Outcome(id), tone)).collect();
            Ok(Evaluation { effects, feature, refusal: Some(why), ..Evaluation::default() })
        }
        Err(halt) => Err(halt),
    };
    (result, run.scope.work() + run.steps)
}

/// The interpreter for one run of a rule's steps, which collects their effects.
pub(super) struct StepEvaluator<'a> {
    pub scope: ExprEvaluator<'a>,
    pub evaluation: Evaluation,
    /// The labelled table rows that enclose the current step, the innermost last.
    rows: SmallVec<[(Id<Outcome>, Tone); 4]>,
    pub blame: Option<String>,
    /// The current step's amount, if the odds have left it unrolled.
    amount: Option<UnrolledAmount>,
    steps: usize,
    nesting: usize,
}

impl StepEvaluator<'_> {
    fn steps(&mut self, steps: &[Step]) -> OrHalt<()> {
        self.steps += steps.len();
        self.nesting += 1;
        if self.steps > MAX_STEPS || self.nesting > MAX_NESTING {
            let limits = format!("{MAX_STEPS} steps or nests deeper than {MAX_NESTING}");
            return Err(Halt::Fault(Fault::new(format!("a rule runs more than {limits}"))).into());
        }
        steps.iter().try_for_each(|step| self.step(step))?;
        self.nesting -= 1;
        Ok(())
    }

    fn step(&mut self, step: &Step) -> OrHalt<()> {
        let rules = self.scope.rules;
        self.scope.note_work(step.rows().len());
        match step {
            Step::If { when, then, otherwise } => {
                let holds = self.scope.holds(when)?;
                self.steps(if holds { then } else { otherwise })
            }
            Step::Roll(_) => self.roll(step.rows()),
            Step::First(_) => {
                for row in step.rows() {
                    if self.applies(row)? {
                        return self.enter(row);
                    }
                }
                Ok(())
            }
            Step::Run(rule) => self.steps(&rules.rules[*rule].then),
            Step::Stop => Err(Halt::Stop.into()),
            Step::Locate => {
                self.locate();
                Ok(())
            }
            Step::Refuse(why) => Err(Halt::Refused(self.scope.fill(why).sentence()).into()),
            Step::Set(var, value) => self.assign(*var, value, false),
            Step::Add(var, value) => self.assign(*var, value, true),
            Step::Say(_) | Step::Warn(_) | Step::See(..) | Step::Blame(_) | Step::Show(_)
                if !self.scope.narrates =>
            {
                Ok(())
            }
            Step::Blame(cause) => {
                self.blame = Some(self.scope.fill(cause).phrase());
                Ok(())
            }
            _ => {
                let effect = self.effect(step)?;
                effect.into_iter().for_each(|effect| self.emit_with_amount(effect));
                Ok(())
            }
        }
    }

    pub(crate) fn tone(&self) -> Tone {
        self.rows.last().map(|&(_, tone)| tone).unwrap_or_default()
    }

    /// Records the current step's amount if it is unrolled. Returns its least value, which goes in the effect.
    pub(crate) fn note_amount(&mut self, bounds: Bounds, source: &Expr) -> i64 {
        self.amount =
            bounds.exact().is_none().then(|| UnrolledAmount { bounds, source: source.clone() });
        bounds.least
    }

    fn emit_with_amount(&mut self, effect: Effect) {
        let place = self.evaluation.effects.len();
        self.evaluation.unrolled.extend(self.amount.take().map(|amount| (place, amount)));
        self.emit(effect);
    }

    pub(crate) fn emit(&mut self, effect: Effect) {
        self.update_facts(&effect);
        self.evaluation.effects.push((effect, self.tone()));
    }

    fn applies(&mut self, row: &Row) -> OrHalt<bool> {
        row.when.as_ref().map_or(Ok(true), |when| self.scope.holds(when))
    }

    fn roll(&mut self, rows: &[Row]) -> OrHalt<()> {
        let mut weights = SmallVec::<[u64; 32]>::new();
        for row in rows {
            let weight = if self.applies(row)? { self.scope.decide(&row.weight)? } else { 0 };
            weights.push(weight.max(0) as u64);
        }
        if weights.iter().all(|&weight| weight == 0) {
            return Ok(());
        }
        let index = self.scope.chooser.pick(&weights);
        self.enter(&rows[index])
    }

    fn enter(&mut self, row: &Row) -> OrHalt<()> {
        let (outer, nth) = (self.rows.len(), self.evaluation.rows.len());
        let is_kept = row.label.is_some() && !self.scope.chooser.rolls();
        if is_kept {
            let start = self.evaluation.effects.len();
            self.evaluation.rows.push(RowExtent { id: row.id, start, end: None });
        }
        if row.label.is_some() {
            self.rows.push((row.id, row.tone));
            self.emit(Effect::Outcome(row.id));
        }
        self.steps(&row.then)?;
        self.rows.truncate(outer);
        if is_kept {
            self.evaluation.rows[nth].end = Some(self.evaluation.effects.len());
        }
        Ok(())
    }

    fn assign(&mut self, var: Var, expr: &Expr, adding: bool) -> OrHalt<()> {
        let scope = &mut self.scope;
        let amount = match var.can_hold_unrolled_dice() {
            true => scope.amount(expr, true)?,
            false => scope.decide(expr)?.into(),
        };
        let needs_base = adding || matches!(var, Var::Stat(_));
        let base = if needs_base { scope.base(var, expr)? } else { 0.into() };
        let sum = |a: i64, b: i64| (a + b).clamp(-STAT_LIMIT, STAT_LIMIT);
        let value = if adding { base.combine(amount, sum) } else { amount };
        let value = match var {
            Var::Counter(id) => value.map(|value| scope.rules.counters[id].bounded(value)),
            Var::Item(_, field) => value.map(|value| field.bounded(value)),
            _ => value,
        };

        scope.unrolled.retain(|(held, _)| *held != var);
        if value.exact().is_none() {
            scope.unrolled.push((var, UnrolledAmount { bounds: value, source: expr.clone() }));
        }
        let effect = match var {
            Var::Stat(stat) => {
                let change = match adding {
                    true => base.combine(amount, |base, amount| sum(base, amount) - base),
                    false => base.combine(amount, |base, amount| amount - base),
                };
                self.note_amount(change, expr);
                Effect::ChangeStat(stat, value.least - base.least)
            }
            Var::Item(role, field) => {
                if field == ItemField::Invoked && value.least != 0 {
                    self.record_item_intrinsics(role, |def| &def.invoked);
                }
                Effect::SetItem(role, field, self.note_amount(value, expr))
            }
            Var::Counter(id) => Effect::SetCounter(id, self.note_amount(value, expr)),
            Var::Fountain(flag) => Effect::SetFountain(flag, value.least != 0),
            Var::Local(name) => {
                scope.facts.to_mut().set_local(name, value.least);
                return Ok(());
            }
            Var::Attribute(_)
            | Var::Foe(_)
            | Var::SeeksClass
            | Var::FormDamage
            | Var::NextLevel => {
                return Ok(());
            }
        };
        self.emit_with_amount(effect);
        Ok(())
    }
}
