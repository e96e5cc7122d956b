//! Going between the title, the Hall and Descents, new or saved.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;

use super::{
    autosave::{self, Keeper},
    dialog::{Dialog, Dialogs},
    gallery::Gallery,
    reload::Mods,
    screening::Screening,
    settings::Settings,
    sky,
    ui::Stake,
};
use crate::{
    game::{
        NewGame, Rulebook,
        save::{Save, SaveError},
        storage::{SaveSlot, Storage},
    },
    rules::{Id, Setting, Situation, defs::RoleDef},
};

/// Where the player can go. A Descent under way is saved first.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Go {
    Title,
    Descend(Option<Id<RoleDef>>),
    Continue(PathBuf),
    Away,
}

impl Command for Go {
    type Out = ();

    fn apply(self, world: &mut World) {
        if let Err(error) = autosave::save_now(world) {
            return world.resource_mut::<Dialogs>().open(Dialog::Unsaved(error.to_string(), self));
        }
        self.regardless(world);
    }
}

impl Go {
    pub(super) fn regardless(self, world: &mut World) {
        match self {
            Self::Title => {
                begin(world, NewGame::hall, None, default());
                world.resource_mut::<Dialogs>().open(Dialog::Title);
            }
            Self::Descend(role) => begin(
                world,
                NewGame::descent,
                None,
                Situation(role.map(Setting::Role).into_iter().collect()),
            ),
            Self::Continue(path) => {
                let dialog = match take_up(world, &path) {
                    Ok(()) => return,
                    Err(SaveError::InUse) => Dialog::InUse(path),
                    Err(error) => Dialog::Notice(format!(
                        "{} cannot be continued: {error}. It has been left as it was.",
                        path.display()
                    )),
                };
                world.resource_mut::<Dialogs>().open(dialog);
            }
            Self::Away => {
                world.resource_mut::<Keeper>().release();
                world.write_message(AppExit::Success);
            }
        }
    }
}

fn clear_the_table(world: &mut World) {
    world.resource_mut::<Keeper>().release();
    world.resource_mut::<Dialogs>().close_all();
    world.remove_resource::<Gallery>();
    world.remove_resource::<Screening>();
    world.insert_resource(Stake::default());
}

/// Starts a game with the player's fruit. Unless it has a `seed`, it is under tonight's moon.
pub(crate) fn begin(
    world: &mut World,
    game: fn(u64) -> NewGame,
    seed: Option<u64>,
    situation: Situation,
) {
    clear_the_table(world);
    let moon = Situation::parse(world.resource::<Rulebook>(), seed.is_none().then(sky::moon))
        .unwrap_or_default();
    let fruit = Some(world.resource::<Settings>().fruit.clone())
        .filter(|it| !it.is_empty())
        .map(Setting::Fruit);
    let game = game(seed.unwrap_or_else(|| rand::random::<u16>().into()));
    game.with(moon).with(Situation(fruit.into_iter().collect())).with(situation).apply(world);
    autosave::adopt_new_game(world);
}

fn take_up(world: &mut World, path: &std::path::Path) -> Result<(), SaveError> {
    let Some(home) = world.get_resource::<Storage>() else { return Ok(()) };
    let (slot, save) = home.open(path)?;
    let base = home.packs_for(path, &world.resource::<Mods>().packs);
    let wanted = base.recorded(save.packs()).map_err(SaveError::MissingPack)?;
    if wanted.origins() != world.resource::<Rulebook>().origins
        || wanted != world.resource::<Mods>().packs
    {
        let (mut rules, packs) = save.rules(&base)?;
        rules.retire_missing(world.resource::<Rulebook>());
        world.insert_resource(Rulebook(Arc::new(rules)));
        world.resource_mut::<Mods>().follow(packs.chosen);
    }
    resume(world, slot, save)
}

/// Takes up a save under the rules in force.
pub(crate) fn resume(world: &mut World, slot: SaveSlot, save: Save) -> Result<(), SaveError> {
    if !save.missing(world.resource::<Rulebook>()).is_empty() {
        slot.back_up()?;
    }
    clear_the_table(world);
    save.apply(world);
    world.resource_mut::<Keeper>().hold(slot);
    Ok(())
}
