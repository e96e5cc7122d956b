//! What the page asks of the game. Each request waits for the next frame.

use std::{cell::RefCell, path::PathBuf};

use bevy::prelude::*;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::{
    game::{NewGame, storage::Storage},
    rules::Packs,
    view::{
        files::save_now,
        input::press_queue::{PressQueue, QueuedPress},
        intent::{Dialog, GoTo, Intent, PackCommand, ScreenChange},
        screen::{IdleReel, Screen},
        screens::begin_game,
        state::{DialogStack, LoadRequest, PackSelection},
    },
};

/// Where the page keeps the base rules, once any of their files has been edited.
const EDITED_BASE: &str = "assets";

thread_local! {
    static WAITING: RefCell<Vec<Request>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, carry_out_requests);
}

/// `Request` in `web/src/messages.ts` has the same cases.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    /// The editor has opened a pack, or the base rules.
    Edit {
        pack: Option<String>,
    },
    Reload {
        is_base_edited: bool,
    },
    /// Switches a pack on or off, for later visits too.
    Switch {
        pack: String,
        on: bool,
    },
    Continue {
        path: PathBuf,
    },
    Watch {
        path: PathBuf,
    },
    /// A save or a replay was uploaded, and is waiting at this path.
    Import {
        path: PathBuf,
    },
    /// What the page's own text box holds. A touch screen has no keyboard without one.
    Type {
        text: String,
    },
    Choose,
}

/// Queues a request. `request` is the JSON of a `Request`.
#[wasm_bindgen]
pub fn request(request: &str) -> Result<(), JsError> {
    let request = serde_json::from_str(request)?;
    WAITING.with_borrow_mut(|waiting| waiting.push(request));
    Ok(())
}

/// The base rules and the mods folder, with no pack chosen.
pub(super) fn stored_packs(is_base_edited: bool) -> Packs {
    let packs = Storage::find().iter().map(Storage::mods).fold(default(), Packs::mods_folder);
    if is_base_edited { packs.assets(EDITED_BASE) } else { packs }
}

/// Each changes the chosen packs before the next is read, since the page may send several in one frame.
fn carry_out_requests(world: &mut World) {
    for request in WAITING.take() {
        let mut selection = world.resource_mut::<PackSelection>();
        let mut chosen = selection.packs.chosen.clone();
        match request {
            Request::Edit { pack } => {
                if leave_for_the_hall(world) {
                    chosen.extend(pack.filter(|it| !chosen.contains(it)));
                }
                world.resource_mut::<PackSelection>().load(chosen, LoadRequest::CatchUp);
            }
            Request::Reload { is_base_edited } => {
                selection.packs = stored_packs(is_base_edited);
                selection.load(chosen, LoadRequest::Asked);
            }
            Request::Switch { pack, on } => {
                if let Some(switch) = selection.obey(&PackCommand::Switch(pack, on)) {
                    world.trigger(switch);
                }
            }
            Request::Continue { path } => go(world, GoTo::Continue(path)),
            Request::Watch { path } => go(world, GoTo::Watch(path)),
            Request::Import { path } => {
                let window = Entity::PLACEHOLDER;
                world.write_message(FileDragAndDrop::DroppedFile { window, path_buf: path });
            }
            Request::Type { text } => press(world, Intent::Retype(text)),
            Request::Choose => press(world, Intent::Choose),
        }
    }
}

fn go(world: &mut World, to: GoTo) {
    world.write_message(ScreenChange { to, must_save: true });
}

fn press(world: &mut World, intent: Intent) {
    world.resource_mut::<PressQueue>().0.push_back(QueuedPress::Click(intent.into()));
}

/// Goes to the Hall, unless it or the Gallery is showing, so that trying a pack changes no Descent.
/// Returns false if the Descent could not be saved, and so has not been left.
fn leave_for_the_hall(world: &mut World) -> bool {
    let may_stay = match **world.resource::<State<Screen>>() {
        Screen::Play => world.get_resource::<NewGame>().is_some_and(|game| !game.is_descent()),
        Screen::Gallery => !world.contains_resource::<IdleReel>(),
        Screen::Title | Screen::Replay => false,
    };
    if may_stay {
        return true;
    }
    if let Err(error) = save_now(world) {
        world.resource_mut::<DialogStack>().open(Dialog::Unsaved(error.to_string(), GoTo::Title));
        return false;
    }
    begin_game(world, NewGame::hall, None, default());
    true
}
