//! Arguments, and the commands that need no window.

mod table;
mod window;

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
};

use clap::{Args, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use serde_json::json;

use crate::{
    game::{Counts, NewGame, Trial},
    rules::{BadInput, Fault, Faults, Pack, Rules, Situation, Verb},
};

const EXAMPLES: &str = "\
Examples:
  scrywell hall --seed 7 luck=4 town=true
  scrywell odds quaff fountain=unknown
  scrywell odds dip \"item=long sword\" xl=5 --until-dry
  scrywell sim quaff has=poison_resistance --trials 30000";

/// NetHack's fountains as an animated, moddable tile game.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Read the rules from this folder [default: assets/ in a checkout, else the built-in ones]
    #[arg(long, global = true, value_name = "DIR")]
    assets: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the Hall, a sandbox (the default)
    Hall(HallArgs),
    /// Print the exact odds of an action
    Odds {
        #[command(flatten)]
        trial: TrialArgs,
        /// The chance of each outcome at least once, repeating until the fountain is gone
        #[arg(long)]
        until_dry: bool,
    },
    /// Play an action many times, and count what happens
    Sim {
        #[command(flatten)]
        trial: TrialArgs,
        /// How many times
        #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
        trials: u64,
        /// The same seed gives the same counts
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Validate the rules
    Check {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args, Default)]
struct HallArgs {
    /// The same seed and actions give the same game [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// The hero's role [default: valkyrie]
    #[arg(long)]
    role: Option<String>,
    /// Changes to the way in which the Hall begins
    #[arg(value_name = "KEY=VALUE")]
    situation: Vec<String>,
}

#[derive(Args)]
struct TrialArgs {
    /// quaff, dip, generate, eat, read or apply
    action: String,
    /// Departures from the baseline, such as luck=4 or "item=cursed ruby"
    #[arg(value_name = "KEY=VALUE")]
    situation: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("error: {0}")]
    Usage(#[from] BadInput),
    #[error(transparent)]
    Rules(#[from] Faults),
    #[error(transparent)]
    Rule(#[from] Fault),
    #[error("error: {0}")]
    Machine(String),
}

/// Runs the command line. Exits 0 for success, 1 for bad data and 2 for bad usage.
pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("{failure}");
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

fn run(cli: Cli) -> Result<(), Failure> {
    let pack = cli.assets.or_else(checkout_assets).map_or(Pack::BuiltIn, Pack::Folder);
    let load = || Rules::load(&pack).map(Arc::new);
    match cli.command.unwrap_or_else(|| Command::Hall(HallArgs::default())) {
        Command::Hall(HallArgs { seed, role, situation }) => {
            let rules = load()?;
            let settings = role.map(|role| format!("role={role}")).into_iter().chain(situation);
            let seed = seed.unwrap_or_else(|| rand::random::<u16>().into());
            let game = NewGame::hall(seed).with(Situation::parse(&rules, settings)?);
            window::open(rules, pack, game)
        }
        Command::Odds { trial: args, until_dry } => {
            let mut trial = args.prepare(load()?, 0)?;
            let odds = if until_dry { trial.odds_until_dry() } else { trial.odds() }?;
            if !args.json {
                return print(&table::odds(&odds));
            }
            let chances =
                odds.possible().map(|row| (row.id.to_string(), row.chance.to_string().into()));
            print(&json!({ "outcomes": chances.collect::<serde_json::Map<_, _>>() }).to_string())
        }
        Command::Sim { trial: args, trials, seed } => {
            let mut trial = args.prepare(load()?, seed)?;
            let mut counts = Counts::default();
            let progress = ProgressBar::new(trials).with_finish(ProgressFinish::AndClear);
            (0..trials).progress_with(progress).try_for_each(|_| trial.run(&mut counts))?;
            if args.json {
                return print(&json!(counts).to_string());
            }
            print(&table::counts(&counts, &trial.odds().unwrap_or_default()))
        }
        Command::Check { json } => {
            let loaded = load();
            if json {
                let faults: Vec<_> = loaded
                    .as_ref()
                    .err()
                    .into_iter()
                    .flat_map(Faults::iter)
                    .map(Fault::to_string)
                    .collect();
                print(&json!({ "ok": loaded.is_ok(), "faults": faults }).to_string())?;
            } else if loaded.is_ok() {
                print("The rules are sound.")?;
            }
            Ok(loaded.map(drop)?)
        }
    }
}

impl TrialArgs {
    fn prepare(&self, rules: Arc<Rules>, seed: u64) -> Result<Trial, BadInput> {
        let actions = || Verb::ALL.iter().copied().filter(|&verb| verb != Verb::Enter);
        let verb = actions().find(|verb| verb.name().eq_ignore_ascii_case(&self.action));
        let verb = verb
            .ok_or_else(|| BadInput::unknown("action", &self.action, actions().map(Verb::name)))?;
        let situation = Situation::parse(&rules, &self.situation)?;
        Trial::new(rules, verb, situation, seed)
    }
}

/// The `assets` folder of a checkout of this game, if Cargo or the working folder points to one.
fn checkout_assets() -> Option<PathBuf> {
    let is_ours = |root: &PathBuf| {
        let name = concat!("name = \"", env!("CARGO_PKG_NAME"), "\"");
        fs::read_to_string(root.join("Cargo.toml")).is_ok_and(|manifest| manifest.contains(name))
    };
    let roots = [PathBuf::new()]
        .into_iter()
        .chain(std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from));
    roots.filter(is_ours).map(|root| root.join("assets")).find(|assets| assets.is_dir())
}

/// A reader that stops early, as `head` does, is no failure.
fn print(text: &str) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Machine(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}
