//! The commands that open a game in a window: new, saved or recorded.

use std::{fmt::Display, path::Path};

use super::{
    args::GameArgs,
    failure::Failure,
    output::print_error,
    window::{LaunchRules, WindowStart},
};
use crate::{
    game::{
        NewGame,
        save::{Replay, Save, SaveError},
        storage::Storage,
    },
    rules::{Packs, Situation, text::shown},
    view::{
        intent::GoTo,
        screens::{ReplayViewer, begin_game, go_to, resume_game},
    },
};

pub(super) fn begin(
    packs: &Packs,
    game: fn(u64) -> NewGame,
    args: GameArgs,
) -> Result<WindowStart, Failure> {
    let launch = LaunchRules::new(packs)?;
    let settings = args.role.map(|role| format!("role={role}")).into_iter().chain(args.situation);
    let situation = Situation::parse_strictly(&launch.rules, settings)?;
    game(args.seed.unwrap_or_default()).with(situation.clone()).check(&launch.rules)?;
    Ok(launch.then(move |world| {
        begin_game(world, game, args.seed, situation);
        Ok(())
    }))
}

/// Continues the Descent (the dungeon game) that was played last, unless a different game is asked for.
pub(super) fn play(packs: &Packs, args: GameArgs, new: bool) -> Result<WindowStart, Failure> {
    let is_particular =
        new || args.seed.is_some() || args.role.is_some() || !args.situation.is_empty();
    let last = Storage::find()
        .filter(|_| !is_particular)
        .and_then(|home| Some((home.saves().into_iter().next()?, home)));
    let Some((path, home)) =
        last.filter(|(path, home)| packs_match_save(path, &home.packs_for(path, packs)))
    else {
        return begin(packs, NewGame::descent, args);
    };
    let name = shown(&path);
    let failed = move |error: SaveError| {
        let advice = "It has been left as it was. `scrywell play --new` begins another game.";
        Failure::Other(format!("cannot continue {name}: {error}\n{advice}"))
    };
    let (slot, save) = match home.open(&path) {
        Err(error @ SaveError::InUse) => {
            print_error(format_args!("note: {} is not continued, since {error}", shown(&path)));
            return Ok(LaunchRules::new(packs)?.then(|world| {
                // The player is asked what to do instead.
                [GoTo::Title, GoTo::Continue(path)].into_iter().for_each(|to| go_to(world, to));
                Ok(())
            }));
        }
        opened => opened.map_err(&failed)?,
    };
    let (rules, packs) = save.rules(&home.packs_for(&path, packs)).map_err(&failed)?;
    Ok(LaunchRules::with(rules, packs).then(|world| resume_game(world, slot, save).map_err(failed)))
}

/// Whether the packs on the command line allow this save to be continued. They do if there are none, if they are
/// all the save's packs, or if they are some of them and the save's packs cannot all be found without them.
fn packs_match_save(save: &Path, packs: &Packs) -> bool {
    let is_its_own = |save: Save| {
        let mut unaided = packs.clone();
        unaided.chosen.clear();
        packs.are_among(save.packs())
            && (packs.chosen.len() == save.packs().len() || unaided.recorded(save.packs()).is_err())
    };
    packs.chosen.is_empty() || Storage::read_save(save).is_ok_and(is_its_own)
}

pub(super) fn watch(packs: &Packs, file: &Path) -> Result<WindowStart, Failure> {
    // A film can be watched without the packs that it was played with.
    let (replay, launch) = read_replay(packs, file).or_else(|failure| {
        let replay = Storage::read_replay(file).ok().filter(Replay::has_a_film).ok_or(failure)?;
        Ok::<_, Failure>((replay, LaunchRules::exactly(packs)?))
    })?;
    Ok(launch.then(|world| {
        ReplayViewer::open(world, replay);
        Ok(())
    }))
}

/// Plays a replay with no window, and says how it ends.
pub(super) fn verdict_on(packs: &Packs, file: &Path) -> Result<String, Failure> {
    let (replay, LaunchRules { rules, .. }) = read_replay(packs, file)?;
    replay
        .verify(rules)
        .map_err(|divergence| unplayable(file, format_args!("{divergence}\n{replay}")))?;
    Ok(format!("{replay}. It ends in the recorded state."))
}

/// Reads a replay and loads its rules. The packs it was recorded with apply, unless the command line names others.
fn read_replay(packs: &Packs, file: &Path) -> Result<(Replay, LaunchRules), Failure> {
    let failed = |error| unplayable(file, error);
    let replay = Storage::read_replay(file).map_err(failed)?;
    if !packs.are_among(replay.packs()) {
        return Ok((replay, LaunchRules::exactly(packs)?));
    }
    let packs = Storage::find().map_or_else(|| packs.clone(), |home| home.packs_for(file, packs));
    let (rules, packs) = replay.rules(&packs).map_err(failed)?;
    Ok((replay, LaunchRules::with(rules, packs)))
}

fn unplayable(file: &Path, cause: impl Display) -> Failure {
    Failure::Other(format!("cannot replay {}: {cause}", shown(file)))
}
