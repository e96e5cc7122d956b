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
    rules::{
        BadInput, Fault, Id, Packs, Rules,
        defs::IntrinsicDuration,
        odds::{Cause, Odds, OddsRow, Until},
        situation::NamedAction,
    },
};

/// A trial that the command line asks about, with how long it goes on if it is repeated.
struct Question {
    rules: Arc<Rules>,
    trial: Trial,
    until: Option<Until>,
}

impl Question {
    fn new(rules: Arc<Rules>, args: &TrialArgs, seed: u64) -> Result<Self, BadInput> {
        let action = NamedAction::parse(&rules, &args.action)?;
        args.until.as_ref().map(|_| action.check_is_a_verb()).transpose()?;
        let situation = action.situation(&rules, &args.situation)?;
        args.until_dry.then(|| action.check_repeatable(&rules, &situation)).transpose()?;
        let mut trial = Trial::new(rules.clone(), action.trigger, situation, seed)?;
        trial.check()?;
        let goal = args.until.as_ref().map(|typed| Id::new(&typed.trim().to_lowercase()));
        let until = goal.map(Until::Outcome).or(args.until_dry.then_some(Until::Dry));
        Ok(Self { rules, trial, until })
    }

    /// Refuses a goal that is no outcome, or that can never come.
    fn check_goal(&mut self) -> Result<(), BadInput> {
        let goal = self.until.and_then(Until::goal).filter(|&it| self.trial.never_gives(it));
        let Some(goal) = goal else { return Ok(()) };
        let odds = self.trial.odds().unwrap_or_default();
        let is_a_gain = IntrinsicDuration::of(goal)
            .is_some_and(|(id, _)| self.rules.intrinsics.get(id).is_some());
        let why = match (odds.row(goal), odds.refusal.as_ref().filter(|_| odds.is_refused())) {
            (_, Some((_, why))) => format!(": {why}"),
            (Some(row), _) if row.unbent.is_some() => {
                format!(": it is bent by {}", Cause::names(&odds.causes).join(", "))
            }
            (Some(OddsRow { needs: Some(needs), .. }), _) => format!(": it needs {needs}"),
            (None, _) if !is_a_gain && goal != OddsRow::death() => {
                return Err(BadInput::unknown(
                    "outcome",
                    goal.as_str(),
                    odds.rows.iter().map(|it| it.id.as_str()),
                ));
            }
            _ => String::new(),
        };
        Err(BadInput(format!("`{goal}` can never come in this situation{why}")))
    }

    fn weigh(&mut self) -> Result<Odds, Fault> {
        match self.until {
            Some(until) => self.trial.odds_until(until),
            None => self.trial.odds(),
        }
    }
}

fn fail_if_in_doubt(odds: &Odds) -> Result<(), Failure> {
    let failure = |why| Err(Failure::Other(format!("some of these odds cannot be weighed: {why}")));
    odds.doubt.map_or(Ok(()), failure)
}

/// Prints an action's exact odds. If some outcome's odds cannot be calculated, it prints the rest and then fails.
pub(super) fn odds(rules: Arc<Rules>, args: &TrialArgs) -> Result<(), Failure> {
    let mut question = Question::new(rules, args, 0)?;
    question.check_goal()?;
    let (odds, rules) = (question.weigh()?, question.rules.clone());
    let mut answers = Vec::new();
    for (reply, words) in question.trial.open_replies() {
        let mut answered = args.clone();
        answered.situation.push(format!("choose={}", reply.written(&rules)));
        answers.push((
            reply.written(&rules),
            words,
            Question::new(rules.clone(), &answered, 0)?.weigh()?,
        ));
    }
    if args.json {
        let mut json = odds_json(&odds);
        answers.iter().for_each(|(written, _, odds)| json["answers"][written] = odds_json(odds));
        print(&json.to_string())?;
    } else if answers.is_empty() {
        print(&table::odds(&rules, &odds))?;
    } else {
        let table = |(written, words, odds): &(String, String, Odds)| {
            let words = if words == written { String::new() } else { format!(" ({words})") };
            let given = args
                .situation
                .iter()
                .filter(|it| it.starts_with("choose="))
                .map(|it| format!("{it} "));
            let given: String = given.collect();
            format!("With {given}choose={written}{words}:\n{}", table::odds(&rules, odds))
        };
        print(&Vec::from_iter(answers.iter().map(table)).join("\n\n"))?;
    }
    answers.iter().map(|(.., odds)| odds).chain([&odds]).try_for_each(fail_if_in_doubt)
}

/// Prints the odds under `packs`, beside those with `pack` laid on top.
pub(super) fn compare(packs: &Packs, pack: &str, args: &TrialArgs) -> Result<(), Failure> {
    let others = packs.clone().with(pack);
    others.exist()?;
    if others.origins().len() == packs.origins().len() {
        return Err(BadInput(format!(
            "`{pack}` is in force already, so there is nothing to compare"
        ))
        .into());
    }
    let mut own = Question::new(Arc::new(Rules::load_without_art(packs)?), args, 0)?;
    let mut other = Question::new(Arc::new(Rules::load(&others)?), args, 0)
        .map_err(|error| BadInput(format!("with `{pack}`: {error}")))?;
    // That a goal can come under only one of them is an answer.
    own.check_goal().or_else(|error| other.check_goal().or(Err(error)))?;
    let sides = [(own.weigh()?, &*own.rules), (other.weigh()?, &*other.rules)];
    if args.json {
        let mut json = odds_json(&sides[0].0);
        json["compare"] = odds_json(&sides[1].0);
        json["compare"]["pack"] = pack.into();
        print(&json.to_string())?;
    } else {
        print(&table::comparison(&sides, Packs::name_in(pack)))?;
    }
    sides.iter().try_for_each(|(odds, _)| fail_if_in_doubt(odds))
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
    for row in odds.rows.iter().filter(|row| row.unbent.is_some() || !row.causes.is_empty()) {
        let was = row.unbent.as_ref().or(row.chance.as_ref()).map(ToString::to_string);
        json["bent"][row.id.as_str()] = json!({ "was": was, "by": Cause::names(&row.causes) });
    }
    if let Some((chance, why)) = &odds.refusal {
        json["refused"] = json!({ "chance": chance.to_string(), "why": why });
    }
    if let Some(repetition) = &odds.repetition {
        json["tries"] = json!(repetition.tries.as_ref().map(ToString::to_string));
        json["endless"] = repetition.endless.to_string().into();
        if repetition.goal.is_some() {
            json["fountains"] = json!(repetition.fountains.as_ref().map(ToString::to_string));
        }
    }
    json
}

pub(super) fn sim(
    rules: Arc<Rules>,
    args: &TrialArgs,
    trials: u64,
    seed: u64,
) -> Result<(), Failure> {
    let (mut question, mut counts) = (Question::new(rules, args, seed)?, TrialCounts::default());
    question.check_goal()?;
    let progress = ProgressBar::new(trials).with_finish(ProgressFinish::AndClear);
    (0..trials).progress_with(progress).try_for_each(|_| match question.until {
        Some(until) => question.trial.run_until(until, &mut counts),
        None => question.trial.run(&mut counts),
    })?;
    let odds = question.weigh();
    if !args.json {
        return print(&table::counts(&question.rules, &counts, &odds, question.until.is_some()));
    }
    let doubt = odds.as_ref().map_or_else(
        |fault| Some(fault.message().to_owned()),
        |odds| Some(format!("some of the odds cannot be weighed: {}", odds.doubt?)),
    );
    doubt.into_iter().for_each(|doubt| print_error(format_args!("note: {doubt}")));
    print(&json!(counts).to_string())
}

/// Plays one trial, and prints each rule that it enters, and each condition, roll and message.
pub(super) fn trace(rules: Arc<Rules>, args: &TrialArgs, seed: u64) -> Result<(), Failure> {
    let (lines, said) = Question::new(rules, args, seed)?.trial.trace()?;
    if args.json {
        let steps: Vec<_> =
            lines.iter().map(|it| json!({ "depth": it.depth, "text": it.text })).collect();
        return print(&json!({ "trace": steps, "messages": said }).to_string());
    }
    let heading = (!said.is_empty()).then(|| "\nThe player reads:".to_owned());
    let said = said.iter().map(|text| format!("  {text}"));
    print(
        Vec::from_iter(lines.iter().map(ToString::to_string).chain(heading).chain(said))
            .join("\n")
            .trim_start(),
    )
}
