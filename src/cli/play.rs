//! The commands that open a game in a window: new, saved or recorded.

use std::{fs, path::Path, sync::Arc};

use super::{Failure, args::GameArgs, complain, print, window::Launch};
use crate::{
    game::{Home, NewGame, Replay, SaveError},
    rules::{Packs, Situation},
    view::{self, Screening},
};

pub(super) fn begin(
    packs: &Packs,
    game: fn(u64) -> NewGame,
    args: GameArgs,
) -> Result<(), Failure> {
    let launch = Launch::new(packs)?;
    let settings = args.role.map(|role| format!("role={role}")).into_iter().chain(args.situation);
    let situation = Situation::parse(&launch.rules, settings)?;
    launch.open(|world| {
        view::begin(world, game, args.seed, situation);
        Ok(())
    })
}

/// Continues the newest save that no other copy of the game has open, unless a new game is asked for.
pub(super) fn play(packs: &Packs, args: GameArgs, new: bool) -> Result<(), Failure> {
    let is_particular = args.seed.is_some()
        || args.role.is_some()
        || !args.situation.is_empty()
        || !packs.chosen.is_empty();
    let home = Home::find().filter(|_| !new && !is_particular);
    for (home, path) in
        home.iter().flat_map(|home| home.saves().into_iter().map(move |path| (home, path)))
    {
        let failed = |error: SaveError| {
            let advice = "It has been left as it was. `scrywell play --new` begins another game.";
            Failure::Machine(format!("cannot continue {}: {error}\n{advice}", path.display()))
        };
        let (slot, save) = match home.open(&path) {
            Err(SaveError::InUse) => continue,
            opened => opened.map_err(failed)?,
        };
        let (rules, packs) = save.rules(packs).map_err(failed)?;
        return Launch::with(rules, packs)
            .open(|world| view::resume(world, slot, save).map_err(failed));
    }
    begin(packs, NewGame::descent, args)
}

/// The packs that it was recorded with apply, unless the command line names others.
pub(super) fn replay(packs: &Packs, file: &Path, verify: bool) -> Result<(), Failure> {
    let failed = |cause: &dyn std::fmt::Display| {
        Failure::Machine(format!("cannot replay {}: {cause}", file.display()))
    };
    let replay = fs::read(file)
        .map_err(SaveError::from)
        .and_then(|bytes| Replay::read(&bytes))
        .map_err(|error| failed(&error))?;
    let launch = match packs.chosen.is_empty() {
        true => replay
            .rules(packs)
            .map(|(rules, packs)| Launch::with(rules, packs))
            .map_err(|error| failed(&error))?,
        false => Launch::exactly(packs)?,
    };
    match replay.mismatch(&launch.rules) {
        Some(why) if verify => return Err(failed(&format!("{why}\n{replay}"))),
        Some(why) => complain(format_args!("warning: this replay cannot be shown, since {why}")),
        None if verify && replay.verify(Arc::clone(&launch.rules)) => {
            return print(&format!("{replay}. It ends in the recorded state."));
        }
        None if verify => return Err(failed(&"it does not end in the recorded state")),
        None => {}
    }
    launch.open(|world| {
        Screening::begin(world, replay);
        Ok(())
    })
}
