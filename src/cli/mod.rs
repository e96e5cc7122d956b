//! Arguments, and the commands that need no window.

mod film;
mod record;
mod table;
mod window;

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
};

use bevy::ecs::system::Command as _;
use clap::{Args, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use serde_json::json;

use crate::{
    game::{Counts, NewGame, Scene, Trial},
    rules::{Action, BadInput, Fault, Faults, Pack, Rules, Situation},
    view::{self, Gallery},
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
    /// Open the Hall, a sandbox
    Hall(HallArgs),
    /// Play every outcome as a scene, in a loop
    Gallery {
        /// The scene to begin with, such as quaff/snakes
        scene: Option<String>,
        /// Print the scenes' ids, and open no window
        #[arg(long)]
        list: bool,
    },
    /// Render scenes to a .gif, or their peak frames to a .png
    Record {
        /// Their ids, or `all`
        #[arg(required = true)]
        scenes: Vec<String>,
        /// The file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// In a .png, give each scene a row of frames instead of its peak
        #[arg(long)]
        strip: bool,
    },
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

#[derive(Args)]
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
    /// quaff, dip, gaze, charge, generate, invoke, eat, read or apply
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
    let any_seed = || rand::random::<u16>().into();
    let Some(command) = cli.command else {
        return window::open(load()?, pack, |world| {
            NewGame::hall(any_seed()).apply(world);
            view::show_title(world);
        });
    };
    match command {
        Command::Gallery { scene, list } => {
            let rules = load()?;
            let scenes = Scene::all(&rules);
            let first = scene.map(|id| find_scene(&scenes, &id)).transpose()?.unwrap_or_default();
            if list {
                return print(
                    &scenes.iter().map(|scene| &*scene.id).collect::<Vec<_>>().join("\n"),
                );
            }
            window::open(rules, pack, |world| {
                NewGame::hall(0).apply(world);
                world.insert_resource(Gallery::new(scenes, first));
            })
        }
        Command::Record { scenes: ids, out, strip } => {
            let rules = load()?;
            let mut scenes = Scene::all(&rules);
            if ids != ["all"] {
                let chosen = ids.iter().map(|id| Ok(scenes[find_scene(&scenes, id)?].clone()));
                scenes = chosen.collect::<Result<_, BadInput>>()?;
            }
            record::record(rules, &scenes, &out, strip)
        }
        Command::Hall(HallArgs { seed, role, situation }) => {
            let rules = load()?;
            let settings = role.map(|role| format!("role={role}")).into_iter().chain(situation);
            let seed = seed.unwrap_or_else(any_seed);
            let game = NewGame::hall(seed).with(Situation::parse(&rules, settings)?);
            window::open(rules, pack, |world| game.apply(world))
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

fn find_scene(scenes: &[Scene], id: &str) -> Result<usize, BadInput> {
    let unknown = || BadInput::unknown("scene", id, scenes.iter().map(|scene| &scene.id));
    scenes.iter().position(|scene| scene.id == id).ok_or_else(unknown)
}

impl TrialArgs {
    fn prepare(&self, rules: Arc<Rules>, seed: u64) -> Result<Trial, BadInput> {
        let action = Action::from_name(&self.action.to_lowercase());
        let action =
            action.ok_or_else(|| BadInput::unknown("action", &self.action, Action::NAMES))?;
        let situation = action.situation(&rules, &self.situation)?;
        Trial::new(rules, action.verb(), situation, seed)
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
