//! The `Roll` and `First` steps, and how the bends in force change their rows.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    effect::Effect,
    expressions::OrHalt,
    steps::{BentRow, RowExtent, StepEvaluator},
};
use crate::rules::defs::{Bend, Bending, FormulaInput, ItemRole, Keep, Row, Tone};

/// A bend that holds for one row of the table in hand.
struct ActiveBend<'a> {
    row: usize,
    bend: &'a Bend,
    source: BentRow,
    /// The place in the inventory of the item that it belongs to.
    item: Option<usize>,
}

fn of_row<'b, 'a>(
    bends: &'b [ActiveBend<'a>],
    row: usize,
) -> impl DoubleEndedIterator<Item = &'b ActiveBend<'a>> {
    bends.iter().filter(move |it| it.row == row)
}

fn tone_of(rows: &[Row], nth: usize, bends: &[ActiveBend]) -> Tone {
    of_row(bends, nth).rev().find_map(|it| it.bend.tone).unwrap_or(rows[nth].tone)
}

fn is_struck(bends: &[ActiveBend], row: usize) -> bool {
    of_row(bends, row).any(|it| matches!(it.bend.does, Bending::Strike))
}

impl<'a> StepEvaluator<'a> {
    pub(super) fn first(&mut self, rows: &[Row]) -> OrHalt<()> {
        let bends = self.bends_on(rows, false)?;
        for (nth, row) in rows.iter().enumerate() {
            if !is_struck(&bends, nth) && self.applies(row)? {
                self.trace(|| format!("First → {}", row.id));
                return self.enter(rows, nth, &bends);
            }
        }
        self.trace(|| "First → no row".to_owned());
        Ok(())
    }

    pub(super) fn roll(&mut self, rows: &[Row]) -> OrHalt<()> {
        let (bends, mut weights) = (self.bends_on(rows, true)?, SmallVec::<[u64; 32]>::new());
        for (nth, row) in rows.iter().enumerate() {
            let is_open = !is_struck(&bends, nth) && self.applies(row)?;
            let mut weight = if is_open { self.scope.decide(&row.weight)? } else { 0 };
            for active in of_row(&bends, nth).filter(|_| is_open) {
                if let Bending::Weigh(new) = &active.bend.does {
                    self.scope.facts.to_mut().set_local(FormulaInput::Weight.id(), weight);
                    weight = self.as_own(active.item, |it| it.scope.decide(new))?;
                }
            }
            weights.push(weight.max(0) as u64);
        }
        let total: u64 = weights.iter().sum();
        if total == 0 {
            self.trace(|| "Roll → no row".to_owned());
            return Ok(());
        }
        let extra_rolls = bends.iter().map(|it| match it.bend.does {
            Bending::RollTwice(Keep::Better) => 1,
            Bending::RollTwice(Keep::Worse) => -1,
            _ => 0,
        });
        let extra: i32 = extra_rolls.sum();
        let nth = match extra {
            0 => self.scope.chooser.pick(&weights),
            _ => self.pick_by_tone(&weights, extra, |nth| tone_of(rows, nth, &bends)),
        };
        self.trace(|| {
            let kept = match extra {
                0 => String::new(),
                1.. => format!(", the best of {} rolls", 1 + extra),
                _ => format!(", the worst of {} rolls", 1 - extra),
            };
            format!("Roll → {} (weight {} of {total}{kept})", rows[nth].id, weights[nth])
        });
        self.enter(rows, nth, &bends)
    }

    /// Keeps the best of several rolls, or the worst if `extra` is below zero.
    ///
    /// It asks of each tone in turn whether any roll has it, which has the same odds and far fewer branches.
    fn pick_by_tone(&mut self, weights: &[u64], extra: i32, tone: impl Fn(usize) -> Tone) -> usize {
        let mut ranks = [3, 2, 1, 0];
        if extra < 0 {
            ranks.reverse();
        }
        let mut left: u64 = weights.iter().sum();
        for rank in ranks {
            let own = weights
                .iter()
                .enumerate()
                .map(|(nth, &it)| it * u64::from(tone(nth).rank() == rank));
            let own: Vec<_> = own.collect();
            let share: u64 = own.iter().sum();
            left -= share;
            let mut rolls = 0..=extra.abs();
            if share > 0
                && (left == 0 || rolls.any(|_| self.scope.chooser.pick(&[share, left]) == 0))
            {
                return self.scope.chooser.pick(&own);
            }
        }
        0
    }

    fn applies(&mut self, row: &Row) -> OrHalt<bool> {
        let Some(when) = &row.when else { return Ok(true) };
        let holds = self.scope.holds(when)?;
        self.trace_condition(row.id.as_str(), when, holds);
        Ok(holds)
    }

    #[inline]
    fn bends_on(&mut self, rows: &[Row], has_weights: bool) -> OrHalt<Vec<ActiveBend<'a>>> {
        let usage = self.scope.rules.usage();
        let may_be_bent =
            rows.iter().any(|row| usage.may_bend(row)) && !self.scope.facts.ignores_bends;
        if may_be_bent { self.find_bends(rows, has_weights) } else { Ok(Vec::new()) }
    }

    /// A bend does not hold within its own steps, so that it cannot loop.
    #[inline(never)]
    fn find_bends(&mut self, rows: &[Row], has_weights: bool) -> OrHalt<Vec<ActiveBend<'a>>> {
        let (rules, mut active) = (self.scope.rules, Vec::new());
        let hero = self.scope.facts.hero.clone();
        for (influence, item) in hero.influences(rules) {
            for (nth, bend) in influence.bends(rules).iter().enumerate() {
                self.scope.note_work(rows.len());
                let mut picked =
                    rows.iter().enumerate().filter(|(_, row)| bend.picks(row)).peekable();
                if picked.peek().is_none()
                    || bend.needs_weights() && !has_weights
                    || self.bending.contains(&(influence, nth))
                    || !self.as_own(item, |it| it.scope.holds(&bend.when))?
                {
                    continue;
                }
                // A table is rolled once more, however many of its rows are picked.
                let most = if matches!(bend.does, Bending::RollTwice(_)) { 1 } else { rows.len() };
                for (place, row) in picked.take(most) {
                    let (source, how) =
                        (BentRow { influence, nth, row: row.id }, <&str>::from(&bend.does));
                    self.trace(|| format!("{} bends {}: {how}", influence.name(rules), row.id));
                    self.evaluation.bent.extend((!self.scope.chooser.rolls()).then_some(source));
                    active.push(ActiveBend { row: place, bend, source, item });
                }
            }
        }
        Ok(active)
    }

    /// Does `work` with the carried item at `place` as `self`, and keeps what that does to it.
    fn as_own<T>(
        &mut self,
        place: Option<usize>,
        work: impl FnOnce(&mut Self) -> OrHalt<T>,
    ) -> OrHalt<T> {
        let Some(place) = place else { return work(self) };
        let facts = self.scope.facts.to_mut();
        let (outer, own) = (facts.named_item(ItemRole::Own).copied(), facts.hero.carried[place]);
        facts.hold(ItemRole::Own, Some(own));
        let result = work(self)?;
        let facts = self.scope.facts.to_mut();
        if let Some(&after) = facts.named_item(ItemRole::Own).filter(|it| **it != own) {
            Arc::make_mut(&mut facts.hero_mut().carried)[place] = after;
        }
        facts.hold(ItemRole::Own, outer);
        Ok(result)
    }

    fn enter(&mut self, rows: &[Row], nth: usize, bends: &[ActiveBend]) -> OrHalt<()> {
        let (row, outer, extent) = (&rows[nth], self.rows.len(), self.evaluation.rows.len());
        let instead = of_row(bends, nth).rfind(|it| matches!(it.bend.does, Bending::Instead(_)));
        let id = instead.map_or(row.id, |it| it.source.influence.in_place_of(row.id));
        let is_kept = row.label.is_some() && !self.scope.chooser.rolls();
        if is_kept {
            let start = self.evaluation.effects.len();
            self.evaluation.rows.push(RowExtent { id, start, end: None });
        }
        let (tone, outer_tone) = (tone_of(rows, nth, bends), self.tone);
        if row.label.is_some() || tone != Tone::Neutral {
            self.tone = tone;
        }
        if row.label.is_some() {
            self.rows.push((id, tone));
            self.emit(Effect::Outcome(id));
        }
        match instead {
            Some(instead) => self.run_bend(instead)?,
            None => self.steps(&row.then)?,
        }
        for also in of_row(bends, nth).filter(|it| matches!(it.bend.does, Bending::Also(_))) {
            self.run_bend(also)?;
        }
        self.rows.truncate(outer);
        self.tone = outer_tone;
        if is_kept {
            self.evaluation.rows[extent].end = Some(self.evaluation.effects.len());
        }
        Ok(())
    }

    fn run_bend(&mut self, active: &ActiveBend) -> OrHalt<()> {
        let outer = self.places[ItemRole::Own as usize];
        self.bending.push((active.source.influence, active.source.nth));
        active
            .item
            .into_iter()
            .for_each(|_| self.emit(Effect::PickItem(ItemRole::Own, active.item)));
        self.as_own(active.item, |it| it.steps(active.bend.steps()))?;
        active.item.into_iter().for_each(|_| self.emit(Effect::PickItem(ItemRole::Own, outer)));
        self.bending.pop();
        Ok(())
    }
}
