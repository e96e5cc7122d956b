//! Runs steps against facts, and lists the effects. It changes nothing in the game.

use smallvec::SmallVec;

use super::*;
use crate::rules::{Fault, Id, defs::*, engine::Given};

/// Far beyond any real rule; it turns a runaway one into an error.
const MAX_STEPS: usize = 10_000;
pub(crate) const MAX_NESTING: usize = 100;

/// What one reading of a rule came to.
#[derive(Debug, Default)]
pub(crate) struct Verdict {
    /// Each with the tone of the row that it came from.
    pub effects: Vec<(Effect, Tone)>,
    /// The outcomes during which the damage done reached the hero's hit points.
    pub deadly: Vec<Id<Outcome>>,
    pub feature: Option<FeatureFacts>,
}

impl Verdict {
    pub fn outcomes(&self) -> impl Iterator<Item = Id<Outcome>> {
        self.effects.iter().filter_map(|(effect, _)| match effect {
            Effect::Outcome(id) => Some(*id),
            _ => None,
        })
    }
}

/// Also gives the work that it took, however it ended.
pub(crate) fn evaluate(scope: Scope, steps: &[Step]) -> (Result<Verdict, Halt>, usize) {
    let verdict = Verdict::default();
    let mut run =
        Evaluator { scope, verdict, row: None, blame: None, harm: 0, steps: 0, nesting: 0 };
    let result = match run.steps(steps).map_err(|halt| *halt) {
        Ok(()) | Err(Halt::Stop) => Ok(Verdict { feature: run.scope.facts.feature, ..run.verdict }),
        Err(halt) => Err(halt),
    };
    (result, run.scope.work() + run.steps)
}

pub(super) struct Evaluator<'a> {
    pub scope: Scope<'a>,
    pub verdict: Verdict,
    /// The innermost outcome under way.
    pub row: Option<(Id<Outcome>, Tone)>,
    pub blame: Option<String>,
    pub harm: i64,
    steps: usize,
    nesting: usize,
}

impl Evaluator<'_> {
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
            Step::Roll(rows) => self.roll(rows),
            Step::First(rows) => {
                for row in rows {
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
            Step::Say(_) | Step::Warn(_) | Step::Blame(_) | Step::Show(_)
                if !self.scope.narrates =>
            {
                Ok(())
            }
            Step::Blame(cause) => {
                self.blame = Some(self.scope.fill(cause).phrase());
                Ok(())
            }
            verb => {
                let effect = self.effect(verb)?;
                effect.into_iter().for_each(|effect| self.emit(effect));
                Ok(())
            }
        }
    }

    pub fn tone(&self) -> Tone {
        self.row.map(|(_, tone)| tone).unwrap_or_default()
    }

    pub fn emit(&mut self, effect: Effect) {
        self.foresee(&effect);
        self.verdict.effects.push((effect, self.tone()));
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
        let outer = self.row;
        if row.label.is_some() {
            self.row = Some((row.id, row.tone));
            self.emit(Effect::Outcome(row.id));
        }
        self.steps(&row.then)?;
        self.row = outer;
        Ok(())
    }

    /// Picks a landmark evenly, and notes how it lies from here.
    fn locate(&mut self) {
        let Scope { rules, facts, chooser, .. } = &mut self.scope;
        let facts = facts.to_mut();
        let landmarks: Vec<_> = rules.floors.values().filter(|it| it.landmark.is_some()).collect();
        if landmarks.is_empty() {
            return;
        }
        let landmark = landmarks[chooser.deciding_die(landmarks.len() as u64) as usize - 1];
        facts.place.clone_from(&landmark.landmark);
        facts.set_local(Given::Gap.id(), i64::from(landmark.depth) - facts.hero.stat(Stat::Depth));
        facts
            .set_local(Given::SameBranch.id(), (facts.hero.branch == Some(landmark.branch)).into());
    }

    fn assign(&mut self, var: Var, expr: &Expr, adding: bool) -> OrHalt<()> {
        let scope = &mut self.scope;
        // Repeating an action depends on the state of the fountain, so that is never left vague.
        let exact = matches!(var, Var::Fountain(_)) || scope.chooser.tracks(var);
        let amount = if exact { scope.decide(expr)? } else { scope.amount(expr)? };
        let base = if adding { scope.read(var, expr)? } else { 0 };
        scope.vague.retain(|vague| *vague != var);
        if !exact && scope.met_dice {
            scope.vague.push(var);
        }
        let value = (base + amount).clamp(-STAT_LIMIT, STAT_LIMIT);
        match var {
            Var::Local(name) => scope.facts.to_mut().set_local(name, value),
            Var::Stat(stat) => {
                let change = value - scope.facts.hero.stat(stat);
                self.emit(Effect::ChangeStat(stat, change));
            }
            Var::Item(hand, field) => {
                if field == ItemField::Invoked && value != 0 {
                    self.note_controlled(hand, |def| &def.invoked);
                }
                self.emit(Effect::SetItem(hand, field, value));
            }
            Var::Counter(id) => {
                let value = scope.rules.counters[id].bounded(value);
                self.emit(Effect::SetCounter(id, value));
            }
            Var::Fountain(flag) => self.emit(Effect::SetFountain(flag, value != 0)),
            Var::Attribute(_)
            | Var::Foe(_)
            | Var::SeeksClass
            | Var::FormDamage
            | Var::NextLevel => {}
        }
        Ok(())
    }
}
