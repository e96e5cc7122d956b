//! Going between the title, the Hall, the Gallery and Descents, new or saved.
//!
//! These take the whole world, since they replace the game in it.

use std::{path::Path, sync::Arc};

use bevy::{ecs::message::MessageCursor, prelude::*};

use super::{gallery::Gallery, moon::moon_setting, replay::ReplayViewer};
use crate::{
    game::{
        Ending, NewGame, Rulebook,
        save::{KeptGame, Save, SaveError},
        storage::{SaveSlot, Storage},
    },
    rules::{Packs, Rules, Setting, Situation, defs::Label},
    view::{
        files::{Autosave, save_now},
        intent::{Dialog, GoTo, OddsSelection, ScreenChange},
        screen::{IdleReel, Screen},
        settings::Settings,
        state::{DialogStack, LoadRequest, OddsOptions, PackSelection},
    },
};

pub(super) fn plugin(app: &mut App) {
    // Before `StateTransition`, so that no frame has the new game on the old screen.
    app.add_systems(PreUpdate, change_screen.run_if(on_message::<ScreenChange>));
}

fn change_screen(world: &mut World, mut requests: Local<MessageCursor<ScreenChange>>) {
    let Some(ScreenChange { to, must_save }) = requests.read(world.resource()).last().cloned()
    else {
        return;
    };
    match must_save.then(|| save_now(world)) {
        Some(Err(error)) => {
            world.resource_mut::<DialogStack>().open(Dialog::Unsaved(error.to_string(), to))
        }
        _ => go_to(world, to),
    }
}

/// Goes there at once, without saving.
pub(crate) fn go_to(world: &mut World, to: GoTo) {
    let rules = world.resource::<Rulebook>().clone();
    match to {
        GoTo::Title => {
            begin_game(world, NewGame::hall, None, default());
            world.resource_mut::<NextState<Screen>>().set(Screen::Title);
        }
        GoTo::Descend(role, seed) => begin_game(
            world,
            NewGame::descent,
            seed,
            Situation(role.map(Setting::Role).into_iter().collect()),
        ),
        GoTo::Continue(path) => {
            let dialog = match open_save(world, &path) {
                Ok(()) => return,
                Err(SaveError::InUse) => Dialog::InUse(path),
                Err(error) => Dialog::Notice(
                    rules.label_with(Label::CannotContinue, &[&path.display(), &error]),
                ),
            };
            world.resource_mut::<DialogStack>().open(dialog);
        }
        GoTo::Watch(path) => {
            if let Err(error) = open_replay(world, &path) {
                let notice = rules.label_with(Label::CannotWatch, &[&path.display(), &error]);
                world.resource_mut::<DialogStack>().open(Dialog::Notice(notice));
            }
        }
        GoTo::Gallery | GoTo::IdleReel => {
            let is_in_the_hall = *world.resource::<State<Screen>>() == Screen::Play
                && world.get_resource::<NewGame>().is_some_and(|game| !game.is_descent())
                && !world.contains_resource::<Ending>();
            leave_game(world);
            if is_in_the_hall {
                world.insert_resource(KeptGame::of(world));
            }
            Gallery::default().open(world);
            if to == GoTo::IdleReel {
                world.insert_resource(IdleReel);
            }
        }
        GoTo::Back => match world.remove_resource::<KeptGame>() {
            Some(hall) => {
                leave_game(world);
                hall.apply(world);
            }
            None => go_to(world, GoTo::Title),
        },
        GoTo::Quit => {
            world.resource_mut::<Autosave>().stop();
            world.write_message(AppExit::Success);
        }
    }
}

/// Puts away what belongs to the game that is being left. The next screen is `Play`, unless the caller sets another.
fn leave_game(world: &mut World) {
    world.resource_mut::<Autosave>().stop();
    world.resource_mut::<DialogStack>().close_all();
    world.remove_resource::<KeptGame>();
    world.insert_resource(OddsSelection::default());
    world.insert_resource(OddsOptions::default());
    world.resource_mut::<NextState<Screen>>().set(Screen::Play);
}

/// Starts a game with the player's fruit. Unless it has a `seed`, it is under tonight's moon.
pub(crate) fn begin_game(
    world: &mut World,
    game: fn(u64) -> NewGame,
    seed: Option<u64>,
    situation: Situation,
) {
    leave_game(world);
    let moon = Situation::parse(world.resource::<Rulebook>(), seed.is_none().then(moon_setting))
        .unwrap_or_default();
    let fruit = Some(world.resource::<Settings>().fruit.clone())
        .filter(|it| !it.is_empty())
        .map(Setting::Fruit);
    let game = game(seed.unwrap_or_else(|| rand::random::<u16>().into()));
    game.with(moon).with(Situation(fruit.into_iter().collect())).with(situation).apply(world);
    world.resource_mut::<Autosave>().start(None);
}

fn open_save(world: &mut World, path: &Path) -> Result<(), SaveError> {
    let Some(home) = world.get_resource::<Storage>() else { return Ok(()) };
    let (slot, save) = home.open(path)?;
    switch_packs(world, path, save.packs(), |base| save.rules(base))?;
    resume_game(world, slot, save)
}

fn open_replay(world: &mut World, path: &Path) -> Result<(), SaveError> {
    let replay = Storage::read_replay(path)?;
    let switched = switch_packs(world, path, replay.packs(), |base| replay.rules(base));
    // A film can be watched without the packs that it was played with.
    if !replay.has_a_film() {
        switched?;
    }
    leave_game(world);
    ReplayViewer::open(world, replay);
    Ok(())
}

/// Puts in force the packs that the file at `path` has `recorded`, unless they already are.
fn switch_packs(
    world: &mut World,
    path: &Path,
    recorded: &[String],
    load: impl FnOnce(&Packs) -> Result<(Rules, Packs), SaveError>,
) -> Result<(), SaveError> {
    let Some(home) = world.get_resource::<Storage>() else { return Ok(()) };
    let base = home.packs_for(path, &world.resource::<PackSelection>().packs);
    let wanted = base.recorded(recorded).map_err(SaveError::MissingPack)?;
    if wanted.origins() != world.resource::<Rulebook>().origins
        || wanted != world.resource::<PackSelection>().packs
    {
        let (mut rules, packs) = load(&base)?;
        rules.retire_missing(world.resource::<Rulebook>());
        world.insert_resource(Rulebook(Arc::new(rules)));
        world.resource_mut::<PackSelection>().load(packs.chosen, LoadRequest::CatchUp);
    }
    Ok(())
}

/// Takes up a save under the rules in force.
pub(crate) fn resume_game(world: &mut World, slot: SaveSlot, save: Save) -> Result<(), SaveError> {
    if !save.missing(world.resource::<Rulebook>()).is_empty() {
        slot.back_up()?;
    }
    leave_game(world);
    save.apply(world);
    world.resource_mut::<Autosave>().start(Some(slot));
    Ok(())
}
