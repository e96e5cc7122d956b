//! Starts the game on the page's canvas, at the place that a link names.

use bevy::{prelude::*, winit::WinitSettings};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::{
    last_save, reports,
    requests::{self, stored_packs},
};
use crate::{
    cli::{
        commands::gallery_at,
        window::{LaunchRules, engine},
    },
    game::{NewGame, Rulebook, storage::Storage},
    rules::{BadInput, Packs, defs::Label},
    view::{
        intent::{Dialog, GoTo},
        screens::{begin_game, go_to},
        state::{DialogStack, LoadRequest, PackSelection, PointerKind},
    },
};

/// What the page has read from its address and its storage.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Launch {
    place: Place,
    scene: Option<String>,
    /// Why the link could not be read, if it could not.
    complaint: Option<String>,
    /// The packs that the link names. With none, those switched on in the Mods menu apply.
    packs: Vec<String>,
    is_base_edited: bool,
    is_touch_screen: bool,
}

/// The screen that a link opens.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Place {
    Title,
    Hall,
    Play,
    Gallery,
}

/// Starts the game. `launch` is the JSON of a `Launch`.
#[wasm_bindgen]
pub fn start(launch: &str, seed: Option<u64>) -> Result<(), JsError> {
    let launch: Launch = serde_json::from_str(launch)?;
    let wanted = launch.packs.iter().fold(stored_packs(launch.is_base_edited), Packs::with);
    let window = Window {
        title: "Scrywell".to_owned(),
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        // The page picks the keys that are the game's, and leaves the rest to the browser.
        prevent_default_event_handling: false,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(engine(false).set(WindowPlugin { primary_window: Some(window), ..default() }))
        .insert_resource(WinitSettings::continuous());
    match LaunchRules::new(&wanted) {
        Ok(rules) => rules.add_the_game(&mut app),
        // An edit that was left broken must not keep the game, or the editor, from opening.
        Err(_) => {
            LaunchRules::exactly(&stored_packs(false))?.add_the_game(&mut app);
            let mut selection = app.world_mut().resource_mut::<PackSelection>();
            (selection.packs, selection.load_request) = (wanted, Some(LoadRequest::Asked));
        }
    }
    app.add_plugins((requests::plugin, reports::plugin, last_save::plugin));
    if launch.is_touch_screen {
        app.insert_resource(PointerKind::Finger);
    }
    let world = app.world_mut();
    let complaint = launch.complaint.clone();
    if let Some(why) =
        complaint.or_else(|| open(world, launch, seed).err().map(|it| it.to_string()))
    {
        go_to(world, GoTo::Title);
        let notice = world.resource::<Rulebook>().label_with(Label::BadLink, &[&why]);
        world.resource_mut::<DialogStack>().open(Dialog::Notice(notice));
    }
    app.run();
    Ok(())
}

fn open(world: &mut World, launch: Launch, seed: Option<u64>) -> Result<(), BadInput> {
    let last_played = |world: &World| world.resource::<Storage>().saves().into_iter().next();
    match launch.place {
        Place::Title => go_to(world, GoTo::Title),
        Place::Hall => begin_game(world, NewGame::hall, seed, default()),
        // The title stays behind the notice, if the save cannot be continued.
        Place::Play
            if seed.is_none()
                && let Some(save) = last_played(world) =>
        {
            [GoTo::Title, GoTo::Continue(save)].into_iter().for_each(|to| go_to(world, to));
        }
        Place::Play => go_to(world, GoTo::Descend(None, seed)),
        Place::Gallery => {
            let open =
                gallery_at(world.resource::<Rulebook>(), launch.scene, seed.unwrap_or_default())?;
            open(world);
        }
    }
    Ok(())
}
