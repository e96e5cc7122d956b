//! The commands.

mod args;
mod bot;
mod film;
mod modding;
mod play;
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

use args::{Cli, Command, TrialArgs};
use bevy::ecs::system::Command as _;
use clap::Parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use serde_json::json;
use window::Launch;

use crate::{
    game::{Counts, Home, NewGame, Scene, Trial},
    rules::{Action, BadInput, Fault, Faults, Packs, Rules},
    view::{Gallery, Go},
};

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
            complain(&failure);
            ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
        }
    }
}

fn run(cli: Cli) -> Result<(), Failure> {
    let packs = cli.packs()?;
    let load = || Rules::load(&packs).map(Arc::new);
    let Some(command) = cli.command else {
        return window::open(|| {
            Ok(Launch::new(&packs)?.then(|world| {
                Go::Title.apply(world);
                Ok(())
            }))
        });
    };
    match command {
        Command::Gallery { scene, list: true } => {
            let scenes = Scene::all(&load()?);
            scene.map(|id| find_scene(&scenes, &id)).transpose()?;
            print(&scenes.iter().map(|scene| &*scene.id).collect::<Vec<_>>().join("\n"))
        }
        Command::Gallery { scene, .. } => window::open(|| {
            let launch = Launch::new(&packs)?;
            let scenes = Scene::all(&launch.rules);
            let first = scene.map(|id| find_scene(&scenes, &id)).transpose()?.unwrap_or_default();
            Ok(launch.then(move |world| {
                NewGame::hall(0).apply(world);
                world.insert_resource(Gallery::new(scenes, first));
                Ok(())
            }))
        }),
        Command::Record { scenes: ids, out, strip } => {
            let launch = Launch::exactly(&packs)?;
            let mut scenes = Scene::all(&launch.rules);
            if ids != ["all"] {
                let chosen = ids.iter().map(|id| Ok(scenes[find_scene(&scenes, id)?].clone()));
                scenes = chosen.collect::<Result<_, BadInput>>()?;
            }
            record::record(launch, &scenes, &out, strip)
        }
        Command::Hall(args) => window::open(|| play::begin(&packs, NewGame::hall, args)),
        Command::Play { game, new } => window::open(|| play::play(&packs, game, new)),
        Command::Replay { file, verify: true } => play::verify(&packs, &file),
        Command::Replay { file, .. } => window::open(|| play::screen(&packs, &file)),
        Command::Bot(args) => bot::bot(&load()?, &args),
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
        Command::Check { json, .. } => modding::check(&packs, json),
        Command::NewMod { dir } => modding::new_mod(&dir),
        Command::Export { dir } => modding::export(&*load()?, &dir),
    }
}

impl Cli {
    fn packs(&self) -> Result<Packs, BadInput> {
        let mut packs = self
            .assets
            .clone()
            .or_else(checkout_assets)
            .into_iter()
            .fold(Packs::default(), Packs::assets);
        packs = Home::find().iter().map(Home::mods).fold(packs, Packs::mods_folder);
        packs = self.mods.iter().fold(packs, Packs::with);
        if let Some(Command::Check { packs: named, .. }) = &self.command {
            packs = named.iter().fold(packs, Packs::with);
        }
        packs.exist().map(|()| packs)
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

/// Unlike `eprintln!`, it does not panic if nobody is reading.
fn complain(text: impl std::fmt::Display) {
    writeln!(io::stderr(), "{text}").ok();
}
