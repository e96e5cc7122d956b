//! The commands.

mod args;
mod base_rules;
mod bot;
mod enabled_packs;
mod film;
mod modding;
mod output;
mod play;
mod record;
#[cfg(unix)]
mod signals;
mod table;
mod trial;
mod window;

use std::{process::ExitCode, sync::Arc};

use args::{Cli, Command};
use bevy::ecs::system::Command as _;
use output::{complain, print};
use window::Launch;

use crate::{
    game::{Home, NewGame, Scene, WriteError},
    rules::{BadInput, Fault, Faults, Packs, Rules},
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
    Write(#[from] WriteError),
    #[error("error: {0}")]
    Machine(String),
}

/// Runs the command line. Exits 0 for success, 1 for bad data and 2 for bad usage.
pub fn main() -> ExitCode {
    let cli = match Cli::read() {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        // It may quote an argument, which may be a file's name.
        Err(error) => {
            complain(error.render().to_string().trim_end());
            return ExitCode::from(2);
        }
    };
    match run(cli) {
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
            let only = scene.map(|id| find_scene(&scenes, &id)).transpose()?;
            let listed = only.map_or(&scenes[..], |at| &scenes[at..=at]);
            print(&listed.iter().map(|scene| &*scene.id).collect::<Vec<_>>().join("\n"))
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
        Command::Record { scenes: ids, out, strip, force } => {
            let launch = Launch::exactly(&packs)?;
            let mut scenes = Scene::all(&launch.rules);
            if ids != ["all"] {
                let chosen = ids.iter().map(|id| Ok(scenes[find_scene(&scenes, id)?].clone()));
                scenes = chosen.collect::<Result<_, BadInput>>()?;
            }
            record::record(launch, &scenes, &out, strip, force)
        }
        Command::Hall(args) => window::open(|| play::begin(&packs, NewGame::hall, args)),
        Command::Play { game, new } => window::open(|| play::play(&packs, game, new)),
        Command::Replay { file, verify: true } => play::verify(&packs, &file),
        Command::Replay { file, .. } => window::open(|| play::screen(&packs, &file)),
        Command::Bot(args) => bot::bot(&load()?, &args),
        Command::Odds(args) => trial::odds(load()?, &args),
        Command::Sim { trial: args, trials, seed } => trial::sim(load()?, &args, trials, seed),
        Command::Check { json, .. } => modding::check(&packs, json),
        Command::NewMod { dir, force } => modding::new_mod(&dir, &cli.rules, force),
        Command::Export { dir, force } => modding::export(&*load()?, &dir, force),
    }
}

impl Cli {
    fn packs(&self) -> Result<Packs, BadInput> {
        let assets = self.rules.assets.clone().or_else(base_rules::checkout_assets);
        if self.rules.assets.is_none() {
            base_rules::unused_copy(assets.as_deref()).into_iter().for_each(complain);
        }
        let mut packs = assets.into_iter().fold(Packs::default(), Packs::assets);
        packs = Home::find().iter().map(Home::mods).fold(packs, Packs::mods_folder);
        packs = self.rules.mods.iter().fold(packs, Packs::with);
        packs.exist().map(|()| packs)
    }
}

fn find_scene(scenes: &[Scene], id: &str) -> Result<usize, BadInput> {
    let unknown = || BadInput::unknown("scene", id, scenes.iter().map(|scene| &scene.id));
    scenes.iter().position(|scene| scene.id == id).ok_or_else(unknown)
}
