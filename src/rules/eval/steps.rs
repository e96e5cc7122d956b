//! Runs steps against facts, and lists the effects. It changes nothing in the game.

use smallvec::SmallVec;
use strum::VariantArray;

use super::{
    bounds::{Bounds, UnrolledAmount},
    effect::Effect,
    expressions::{ExprEvaluator, Halt, OrHalt},
    facts::FeatureFacts,
    question::{Question, Reply},
    trace_line::TraceLine,
};
use crate::rules::{
    defs::{
        CounterValues, Expr, FountainFlag, Holder, Influence, ItemField, ItemRole, Outcome,
        STAT_LIMIT, Step, Tone, Var,
    },
    id::Id,
    script_id::ScriptId,
    text::capitalised,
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
    /// The bends that held at any table. Only the odds keep this.
    pub bent: Vec<BentRow>,
    /// The questions that were answered, in order.
    pub asked: Vec<Asked>,
    /// The question at which the rule has stopped, to wait for the player.
    pub question: Option<Question>,
    pub trace: Vec<TraceLine>,
}

/// A bend, by its index among those of its source, and a row that it picks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct BentRow {
    pub influence: Influence,
    pub nth: usize,
    pub row: Id<Outcome>,
}

/// A question that a rule came to.
#[derive(Debug, Clone)]
pub(crate) struct Asked {
    pub question: Question,
    /// `None` if the facts had no reply for it, so that the first on offer was taken.
    pub given: Option<Reply>,
    /// How many effects came before it.
    pub after: usize,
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

    /// Whether it is a gaze that finds what is sought.
    pub(crate) fn scries(&self) -> bool {
        self.effects.iter().any(|(effect, _)| matches!(effect, Effect::Scry { .. }))
    }

    /// The outcomes among its first `count` effects.
    pub(crate) fn outcomes_in_first(&self, count: usize) -> impl Iterator<Item = Id<Outcome>> {
        self.effects[..count].iter().filter_map(|(effect, _)| match effect {
            Effect::Outcome(id) => Some(*id),
            _ => None,
        })
    }
}

/// Runs `script`. Also returns the number of operations that it took, even if it halted.
pub(crate) fn evaluate(
    scope: ExprEvaluator,
    script: ScriptId,
) -> (Result<Evaluation, Halt>, usize) {
    let (rules, feature) = (scope.rules, scope.facts.feature);
    let mut run = StepEvaluator {
        places: if rules.usage().asks {
            scope.facts.places_in_inventory()
        } else {
            Default::default()
        },
        scope,
        script,
        evaluation: Evaluation::default(),
        rows: SmallVec::new(),
        tone: Tone::Neutral,
        bending: Vec::new(),
        blame: None,
        amount: None,
        has_unseen_changes: false,
        steps: 0,
        nesting: 0,
    };
    run.trace(|| format!("{}  {}", capitalised(&script.described()), script.line(rules)));
    let result = run.steps(script.steps(rules)).map_err(|halt| *halt);
    let work = run.scope.work() + run.steps;
    let result = match result {
        Ok(()) | Err(Halt::Stop) => {
            Ok(Evaluation { feature: run.scope.facts.feature, ..run.evaluation })
        }
        Err(Halt::Refused(why)) => Ok(run.refused(why, feature)),
        Err(halt) => Err(halt),
    };
    (result, work)
}

/// The interpreter for one run of a rule's steps, which collects their effects.
pub(super) struct StepEvaluator<'a> {
    pub scope: ExprEvaluator<'a>,
    script: ScriptId,
    pub evaluation: Evaluation,
    /// The labelled table rows that enclose the current step, the innermost last.
    pub rows: SmallVec<[(Id<Outcome>, Tone); 4]>,
    /// That of the innermost of those, or of a row with a tone and no label.
    pub tone: Tone,
    /// The bends whose steps enclose the current one.
    pub bending: Vec<(Influence, usize)>,
    /// For each `ItemRole`, the place in the inventory of the item that has it, where a question or a bend needs that.
    pub places: [Option<usize>; ItemRole::VARIANTS.len()],
    pub blame: Option<String>,
    /// The current step's amount, if the odds have left it unrolled.
    amount: Option<UnrolledAmount>,
    /// Whether an effect so far may have changed something that the facts still show as it was.
    has_unseen_changes: bool,
    steps: usize,
    pub nesting: usize,
}

impl StepEvaluator<'_> {
    /// What is left of the evaluation after a refusal. What happened before the last question cannot be cancelled.
    fn refused(self, why: String, feature: Option<FeatureFacts>) -> Evaluation {
        let Self { mut evaluation, rows, .. } = self;
        let done = evaluation.asked.last().map_or(0, |it| it.after);
        if evaluation.effects[..done].iter().all(|(it, _)| it.changes_nothing()) {
            evaluation.effects =
                rows.iter().map(|&(id, tone)| (Effect::Outcome(id), tone)).collect();
            return Evaluation {
                feature,
                refusal: Some(why),
                unrolled: Vec::new(),
                rows: Vec::new(),
                ..evaluation
            };
        }
        evaluation.effects.truncate(done);
        evaluation.effects.push((Effect::Say(why, Tone::Neutral), Tone::Neutral));
        evaluation.unrolled.retain(|(at, _)| *at < done);
        evaluation.rows.retain(|row| row.start < done);
        evaluation.rows.iter_mut().for_each(|row| row.end = row.end.filter(|&end| end <= done));
        let magic = evaluation.effects.iter().rev().find_map(|(effect, _)| match *effect {
            Effect::SetFountain(FountainFlag::Magic, on) => Some(on),
            _ => None,
        });
        Evaluation {
            feature: feature.map(|it| magic.map_or(it, |on| it.with_magic(on))),
            ..evaluation
        }
    }

    pub(super) fn steps(&mut self, steps: &[Step]) -> OrHalt<()> {
        self.steps += steps.len();
        self.nesting += 1;
        if self.steps > MAX_STEPS || self.nesting > MAX_NESTING {
            let limits = format!("{MAX_STEPS} steps or nests deeper than {MAX_NESTING}");
            return Err(Halt::Fault(
                self.script.fault(self.scope.rules, &format!("a rule runs more than {limits}")),
            )
            .into());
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
                self.trace_condition("If", when, holds);
                self.steps(if holds { then } else { otherwise })
            }
            Step::Roll(rows) => self.roll(rows),
            Step::First(rows) => self.first(rows),
            Step::Ask(ask) => self.ask(ask),
            Step::Run(rule) => {
                self.trace(|| format!("Run {rule}  {}", ScriptId::Rule(*rule).line(rules)));
                self.steps(&rules.rules[*rule].then)
            }
            Step::Stop => {
                self.trace_step(step, None);
                Err(Halt::Stop.into())
            }
            Step::Locate => {
                self.locate();
                Ok(())
            }
            Step::Refuse(why) => {
                let why = self.scope.fill(why).sentence();
                self.trace(|| format!("Refuse \"{why}\""));
                Err(Halt::Refused(why).into())
            }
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
                self.trace_step(step, effect.as_ref());
                effect.into_iter().for_each(|effect| self.emit_with_amount(effect));
                Ok(())
            }
        }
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
        self.has_unseen_changes |= effect.may_change_things_unseen();
        self.evaluation.effects.push((effect, self.tone));
    }

    fn assign(&mut self, var: Var, expr: &Expr, adding: bool) -> OrHalt<()> {
        let scope = &mut self.scope;
        let amount = match var.can_hold_unrolled_dice() {
            true => scope.amount(expr, true)?,
            false => scope.decide(expr)?.into(),
        };
        let needs_base = adding || matches!(var, Var::Stat(_) | Var::Foe(_));
        let base = if needs_base { scope.base(var, expr)? } else { 0.into() };
        let sum = |a: i64, b: i64| (a + b).clamp(-STAT_LIMIT, STAT_LIMIT);
        let value = if adding { base.combine(amount, sum) } else { amount };
        let value = match var {
            Var::Counter(_, id) => value.map(|value| scope.rules.counters[id].bounded(value)),
            Var::Item(_, field) => value.map(|value| field.bounded(value)),
            _ => value,
        };
        let kept = match var {
            Var::Stat(stat) => scope.kept_in_range(stat, value, expr)?,
            _ => value,
        };

        scope.unrolled.retain(|(held, _)| *held != var);
        if kept.exact().is_none() {
            scope.unrolled.push((var, UnrolledAmount { bounds: kept, source: expr.clone() }));
        }
        self.trace(|| match adding {
            true => format!("Add {} to {var}, which is now {}", expr.text(), kept.least),
            false => format!("Set {var} to {}, which is {}", expr.text(), kept.least),
        });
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
            Var::Counter(Holder::Hero, id) => Effect::SetCounter(id, self.note_amount(value, expr)),
            Var::Counter(holder, id) => {
                if !self.scope.facts.to_mut().set_counter(
                    holder,
                    &self.scope.rules.counters[id],
                    value.least,
                ) {
                    let cause = format!(
                        "one thing keeps at most {} counters off their start",
                        CounterValues::CAPACITY
                    );
                    return Err(Halt::Fault(expr.fault(&cause)).into());
                }
                Effect::SetCounterOf(holder, id, value.least)
            }
            Var::Foe(_) => Effect::ChangeFoeHp(value.least - base.least),
            Var::Fountain(flag) => Effect::SetFountain(flag, value.least != 0),
            Var::Local(name) => {
                self.scope.facts.to_mut().set_local(name, value.least);
                return Ok(());
            }
            Var::Attribute(_)
            | Var::SeeksClass
            | Var::FeaturePresent
            | Var::FormDamage
            | Var::NextLevel => {
                return Ok(());
            }
        };
        let may_have_changed =
            adding && self.has_unseen_changes && matches!(var, Var::Counter(..) | Var::Item(..));
        if !may_have_changed {
            self.emit_with_amount(effect);
            return Ok(());
        }
        // The dice may matter after all, even if every roll of them would hit the variable's limit.
        let source = amount.exact().is_none().then(|| expr.clone());
        self.amount =
            self.amount.take().or(source.map(|source| UnrolledAmount { bounds: value, source }));
        self.emit_with_amount(Effect::Add { by: amount.least, expected: Box::new(effect) });
        Ok(())
    }
}
