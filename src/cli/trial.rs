//! The `odds` and `sim` commands: the exact odds of one action in one situation, or counts from playing it often.

use std::sync::Arc;

use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use serde_json::{Map, Value, json};

use super::{
    args::TrialArgs,
    failure::Failure,
    output::{print, print_error},
    table,
};
use crate::{
    game::headless::{Trial, TrialCounts},
    rules::{BadInput, Fault, Rules, odds::Odds, situation::NamedAction},
};

impl TrialArgs {
    fn prepare(&self, rules: Arc<Rules>, seed: u64) -> Result<Trial, BadInput> {
        let action = NamedAction::parse(&self.action)?;
        if self.until_dry {
            action.check_repeatable()?;
        }
        let situation = action.situation(&rules, &self.situation)?;
        let mut trial = Trial::new(rules, action.trigger, situation, seed)?;
        trial.check().map(|()| trial)
    }

    fn weigh(&self, trial: &mut Trial) -> Result<Odds, Fault> {
        if self.until_dry { trial.odds_until_dry() } else { trial.odds() }
    }
}

/// Prints an action's exact odds. If some outcome's odds cannot be calculated, it prints the rest and then fails.
pub(super) fn odds(rules: Arc<Rules>, args: &TrialArgs) -> Result<(), Failure> {
    let odds = args.weigh(&mut args.prepare(rules, 0)?)?;
    print(&if args.json { odds_json(&odds).to_string() } else { table::odds(&odds) })?;
    odds.doubt.map_or(Ok(()), |why| {
        Err(Failure::Other(format!("some of these odds cannot be weighed: {why}")))
    })
}

fn odds_json(odds: &Odds) -> Value {
    let weighed = odds
        .possible()
        .filter_map(|row| Some((row.id.to_string(), row.chance.as_ref()?.to_string().into())));
    let mut json = json!({ "outcomes": weighed.collect::<Map<_, _>>() });
    if odds.doubt.is_some() {
        json["unweighed"] = odds
            .rows
            .iter()
            .filter(|row| row.chance.is_none())
            .map(|row| row.id.as_str())
            .collect();
    }
    if let Some((chance, why)) = &odds.refusal {
        json["refused"] = json!({ "chance": chance.to_string(), "why": why });
    }
    if let Some(repetition) = &odds.repetition {
        json["tries"] = json!(repetition.tries.as_ref().map(ToString::to_string));
        json["endless"] = repetition.endless.to_string().into();
    }
    json
}

pub(super) fn sim(
    rules: Arc<Rules>,
    args: &TrialArgs,
    trials: u64,
    seed: u64,
) -> Result<(), Failure> {
    let (mut trial, mut counts) = (args.prepare(rules, seed)?, TrialCounts::default());
    let run = if args.until_dry { Trial::run_until_dry } else { Trial::run };
    let progress = ProgressBar::new(trials).with_finish(ProgressFinish::AndClear);
    (0..trials).progress_with(progress).try_for_each(|_| run(&mut trial, &mut counts))?;
    let odds = args.weigh(&mut trial);
    if !args.json {
        return print(&table::counts(&counts, &odds, args.until_dry));
    }
    let doubt = odds.as_ref().map_or_else(
        |fault| Some(fault.message().to_owned()),
        |odds| Some(format!("some of the odds cannot be weighed: {}", odds.doubt?)),
    );
    doubt.into_iter().for_each(|doubt| print_error(format_args!("note: {doubt}")));
    print(&json!(counts).to_string())
}
