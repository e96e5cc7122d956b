//! Reads the command line, and runs the command.

use std::{process::ExitCode, sync::Arc};

use bevy::ecs::{system::Command as _, world::World};

use super::{
    args::{Cli, CliCommand},
    base_rules, bot,
    failure::Failure,
    modding,
    output::{print, print_error},
    play, record, trial, ways,
    window::{self, LaunchRules},
};
use crate::{
    game::{
        NewGame,
        headless::{Programme, Scene},
        storage::Storage,
    },
    platform::IS_A_DESKTOP,
    rules::{BadInput, Packs, Rules},
    view::{
        intent::GoTo,
        screens::{Gallery, go_to},
    },
};

/// Runs the command line. Exits 0 for success, 1 for bad data and 2 for bad usage.
pub fn main() -> ExitCode {
    // In a browser there is no command line, and the page starts the game.
    if !IS_A_DESKTOP {
        return ExitCode::SUCCESS;
    }
    let cli = match Cli::read() {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        // The error may quote an argument such as a file's name, so `print_error` makes it safe to print.
        Err(error) => {
            print_error(error.render().to_string().trim_end());
            return ExitCode::from(2);
        }
    };
    match run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            print_error(&failure);
            ExitCode::from(failure.exit_code())
        }
    }
}

fn run(cli: Cli) -> Result<(), Failure> {
    let packs = cli.packs()?;
    let load = || Rules::load_without_art(&packs).map(Arc::new);
    let Some(command) = cli.command else {
        return window::open(|| {
            Ok(LaunchRules::new(&packs)?.then(|world| {
                go_to(world, GoTo::Title);
                Ok(())
            }))
        });
    };
    match command {
        CliCommand::Gallery { scene, list: true } => {
            let scenes = Scene::all(&load()?);
            let only = scene.map(|id| find_scene(&scenes, &id)).transpose()?;
            let listed = only.map_or(&scenes[..], |at| &scenes[at..=at]);
            print(&listed.iter().map(|scene| &*scene.id).collect::<Vec<_>>().join("\n"))
        }
        CliCommand::Gallery { scene, .. } => window::open(|| {
            let launch = LaunchRules::new(&packs)?;
            let open = gallery_at(&launch.rules, scene, 0)?;
            Ok(launch.then(move |world| {
                open(world);
                Ok(())
            }))
        }),
        CliCommand::Record { scenes: ids, keys, seed, out, strip, force } => {
            let launch = LaunchRules::exactly(&packs)?;
            let mut scenes = Scene::all(&launch.rules);
            if ids != ["all"] {
                let chosen = ids.iter().map(|id| Ok(scenes[find_scene(&scenes, id)?].clone()));
                scenes = chosen.collect::<Result<_, BadInput>>()?;
            }
            record::record(launch, keys.map(|keys| (keys, seed)), &scenes, &out, strip, force)
        }
        CliCommand::Hall(args) => window::open(|| play::begin(&packs, NewGame::hall, args)),
        CliCommand::Play { game, new } => window::open(|| play::play(&packs, game, new)),
        CliCommand::Replay { file, verify: true } => print(&play::verdict_on(&packs, &file)?),
        CliCommand::Replay { file, .. } => window::open(|| play::watch(&packs, &file)),
        CliCommand::Bot(args) => bot::bot(&load()?, &args),
        CliCommand::Odds { trial: args, compare: None } => trial::odds(load()?, &args),
        CliCommand::Odds { trial: args, compare: Some(pack) } => {
            trial::compare(&packs, &pack, &args)
        }
        CliCommand::Ways { intrinsic, json } => ways::ways(&load()?, &intrinsic, json),
        CliCommand::Sim { trial: args, seed, trace: true, .. } => {
            trial::trace(load()?, &args, seed)
        }
        CliCommand::Sim { trial: args, trials, seed, .. } => {
            trial::sim(load()?, &args, trials, seed)
        }
        CliCommand::Check { json, .. } => modding::check(&packs, json),
        CliCommand::NewMod { dir, force } => modding::new_mod(&dir, &cli.rules, force),
        CliCommand::Export { dir, force } => modding::export(&Rules::load(&packs)?, &dir, force),
    }
}

impl Cli {
    fn packs(&self) -> Result<Packs, BadInput> {
        let assets = self.rules.assets.clone().or_else(base_rules::checkout_assets);
        if self.rules.assets.is_none() {
            base_rules::unused_copy(assets.as_deref()).into_iter().for_each(print_error);
        }
        let mut packs = assets.into_iter().fold(Packs::default(), Packs::assets);
        packs = Storage::find().iter().map(Storage::mods).fold(packs, Packs::mods_folder);
        packs = self.rules.mods.iter().fold(packs, Packs::with);
        packs.exist().map(|()| packs)
    }
}

/// What opens the Gallery, looping `scene` if one is named.
pub(super) fn gallery_at(
    rules: &Arc<Rules>,
    scene: Option<String>,
    seed: u64,
) -> Result<impl FnOnce(&mut World) + Send + use<>, BadInput> {
    let programme = Programme::of(rules);
    scene.as_ref().map(|id| find_scene(&programme.scenes, id)).transpose()?;
    Ok(move |world: &mut World| {
        NewGame::hall(0).apply(world);
        let mut gallery = Gallery::with(world.resource(), programme, scene);
        gallery.begun = seed;
        gallery.open(world);
    })
}

fn find_scene(scenes: &[Scene], id: &str) -> Result<usize, BadInput> {
    let unknown = || BadInput::unknown("scene", id, scenes.iter().map(|scene| &scene.id));
    scenes.iter().position(|scene| scene.id == id).ok_or_else(unknown)
}
