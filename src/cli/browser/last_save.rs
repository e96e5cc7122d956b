//! A tab that is hidden or closed draws no more frames, so a copy of the game is kept ready to be saved then.

use std::cell::Cell;

use bevy::{ecs::message::MessageCursor, prelude::*};
use wasm_bindgen::prelude::*;

use crate::{
    game::{GameEvent, storage::StoreError},
    view::files::autosave::{Autosave, AutosaveSystems, prepare_save},
};

thread_local! {
    static UNSAVED: Cell<Option<Box<dyn FnOnce() -> Result<(), StoreError>>>> = const { Cell::new(None) };
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, keep_a_copy.after(AutosaveSystems));
}

fn keep_a_copy(world: &World, mut events: Local<MessageCursor<GameEvent>>) {
    let has_changed = events.read(world.resource()).count() > 0;
    if !world.resource::<Autosave>().is_behind() {
        UNSAVED.set(None);
    } else if has_changed {
        UNSAVED.set(prepare_save(world).map(|write| Box::new(write) as _));
    }
}

/// Saves the Descent under way, if anything has happened since it was last saved.
#[wasm_bindgen(js_name = saveNow)]
pub fn save_now() -> Result<(), JsError> {
    Ok(UNSAVED.take().map_or(Ok(()), |write| write())?)
}
