//! The results of one try of an action, and the totals over many trials.

use std::collections::BTreeMap;

use crate::{
    game::events::GameEvent,
    rules::{Fault, Id, defs::Outcome, odds::OddsRow},
};

/// Totals over many trials: how often each outcome and each amount came up.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct TrialCounts {
    /// How many trials were run.
    pub trials: u64,
    /// The number of trials in which each outcome came up.
    pub outcomes: BTreeMap<String, u64>,
    /// For each amount that the rules tally, by name: the number of tries that gave each value.
    pub amounts: BTreeMap<String, BTreeMap<i64, u64>>,
}

impl TrialCounts {
    pub(super) fn add_trial(&mut self, outcomes: &[Id<Outcome>]) {
        self.trials += 1;
        for id in outcomes {
            match self.outcomes.get_mut(id.as_str()) {
                Some(count) => *count += 1,
                None => self.outcomes.extend([(id.to_string(), 1)]),
            }
        }
    }

    pub(super) fn add_amounts(&mut self, amounts: impl IntoIterator<Item = (String, i64)>) {
        for (name, amount) in amounts {
            *self.amounts.entry(name).or_default().entry(amount).or_default() += 1;
        }
    }
}

/// The outcomes and tallied amounts from playing an action once.
#[derive(Default)]
pub(crate) struct TryResult {
    /// False if the action was refused.
    pub went_ahead: bool,
    /// The outcomes that came up, without duplicates.
    pub outcomes: Vec<Id<Outcome>>,
    pub amounts: BTreeMap<String, i64>,
}

impl TryResult {
    pub(crate) fn of(
        went_ahead: bool,
        events: impl Iterator<Item = GameEvent>,
    ) -> Result<Self, Fault> {
        let mut record = Self { went_ahead, ..Self::default() };
        for event in events {
            let outcome = match event {
                GameEvent::Outcome(id) => id,
                GameEvent::Died(_) => OddsRow::death(),
                GameEvent::Tally(name, amount) => {
                    *record.amounts.entry(name).or_default() += amount;
                    continue;
                }
                GameEvent::Faulted(fault) => return Err(fault),
                _ => continue,
            };
            if !record.outcomes.contains(&outcome) {
                record.outcomes.push(outcome);
            }
        }
        Ok(record)
    }
}
