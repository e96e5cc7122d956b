//! A browser: one thread, and files that the page keeps. The page's side is `web/src/storage`.

pub(crate) mod files;
mod lock;
mod watcher;

use std::{panic::UnwindSafe, time::Duration};

use bevy::{
    app::PluginGroupBuilder,
    tasks::{Task, futures::check_ready},
};
pub(crate) use lock::Lock;
use wasm_bindgen::prelude::*;
pub(crate) use watcher::Watcher;

/// The page starts the game, and has the function keys and the window.
pub(crate) const IS_A_DESKTOP: bool = false;
/// A save holds up a frame here, so they are rarer. The page saves at once when it is hidden or closed.
pub(crate) const SAVE_DELAY: Duration = Duration::from_secs(3);

#[wasm_bindgen(raw_module = "#game-imports")]
extern "C" {
    #[wasm_bindgen(catch)]
    fn call(work: &mut dyn FnMut()) -> Result<(), JsValue>;
}

/// The task's result if it has run. Tasks run between frames, so no frame can wait for one, and it is dropped.
pub(crate) fn finish<T>(mut task: Task<T>) -> Option<T> {
    check_ready(&mut task)
}

/// The result of `work`, unless it panics. WebAssembly does not unwind, but JavaScript can catch the trap.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    let (mut work, mut result) = (Some(work), None);
    call(&mut || result = work.take().map(|work| work())).ok()?;
    result
}

/// There is no such thread here.
pub(crate) fn without_render_thread(engine: PluginGroupBuilder) -> PluginGroupBuilder {
    engine
}
