//! The commands that open a game in a window: new, saved or recorded.

use std::{fmt::Display, fs, path::Path};

use super::{
    Failure,
    args::GameArgs,
    complain, print,
    window::{Launch, Opening},
};
use crate::{
    game::{Home, NewGame, Replay, SaveError},
    rules::{Packs, Situation},
    view::{self, Screening},
};

pub(super) fn begin(
    packs: &Packs,
    game: fn(u64) -> NewGame,
    args: GameArgs,
) -> Result<Opening, Failure> {
    let launch = Launch::new(packs)?;
    let settings = args.role.map(|role| format!("role={role}")).into_iter().chain(args.situation);
    let situation = Situation::parse(&launch.rules, settings)?;
    Ok(launch.then(move |world| {
        view::begin(world, game, args.seed, situation);
        Ok(())
    }))
}

/// Continues the newest save that no other copy of the game has open, unless a new game is asked for.
pub(super) fn play(packs: &Packs, args: GameArgs, new: bool) -> Result<Opening, Failure> {
    let is_particular = args.seed.is_some()
        || args.role.is_some()
        || !args.situation.is_empty()
        || !packs.chosen.is_empty();
    let home = Home::find().filter(|_| !new && !is_particular);
    for (home, path) in
        home.iter().flat_map(|home| home.saves().into_iter().map(move |path| (home, path)))
    {
        let shown = path.display().to_string();
        let failed = move |error: SaveError| {
            let advice = "It has been left as it was. `scrywell play --new` begins another game.";
            Failure::Machine(format!("cannot continue {shown}: {error}\n{advice}"))
        };
        let (slot, save) = match home.open(&path) {
            Err(SaveError::InUse) => continue,
            opened => opened.map_err(&failed)?,
        };
        let (rules, packs) = save.rules(packs).map_err(&failed)?;
        return Ok(Launch::with(rules, packs)
            .then(|world| view::resume(world, slot, save).map_err(failed)));
    }
    begin(packs, NewGame::descent, args)
}

pub(super) fn screen(packs: &Packs, file: &Path) -> Result<Opening, Failure> {
    let (replay, launch) = read_replay(packs, file)?;
    if let Some(why) = replay.mismatch(&launch.rules) {
        complain(format_args!("warning: this replay cannot be shown, since {why}"));
    }
    Ok(launch.then(|world| {
        Screening::begin(world, replay);
        Ok(())
    }))
}

pub(super) fn verify(packs: &Packs, file: &Path) -> Result<(), Failure> {
    let (replay, Launch { rules, .. }) = read_replay(packs, file)?;
    match replay.mismatch(&rules) {
        Some(why) => Err(unplayable(file, format_args!("{why}\n{replay}"))),
        None if replay.verify(rules) => print(&format!("{replay}. It ends in the recorded state.")),
        None => Err(unplayable(file, "it does not end in the recorded state")),
    }
}

/// The packs that it was recorded with apply, unless the command line names others.
fn read_replay(packs: &Packs, file: &Path) -> Result<(Replay, Launch), Failure> {
    let failed = |error| unplayable(file, error);
    let replay = fs::read(file)
        .map_err(SaveError::from)
        .and_then(|bytes| Replay::read(&bytes))
        .map_err(failed)?;
    let launch = match packs.chosen.is_empty() {
        true => {
            replay.rules(packs).map(|(rules, packs)| Launch::with(rules, packs)).map_err(failed)?
        }
        false => Launch::exactly(packs)?,
    };
    Ok((replay, launch))
}

fn unplayable(file: &Path, cause: impl Display) -> Failure {
    Failure::Machine(format!("cannot replay {}: {cause}", file.display()))
}
