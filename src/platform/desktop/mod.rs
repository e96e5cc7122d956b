//! A desktop: a disk, threads, and a window of the game's own.

pub(crate) mod files;
mod lock;
mod watcher;
pub(crate) mod writing;

use std::{panic::UnwindSafe, time::Duration};

use bevy::{
    app::PluginGroupBuilder,
    render::pipelined_rendering::PipelinedRenderingPlugin,
    tasks::{Task, block_on},
};
pub(crate) use lock::Lock;
pub(crate) use watcher::Watcher;

/// Only there has the game a command line, the function keys, and a window of its own to close, enlarge and focus.
pub(crate) const IS_A_DESKTOP: bool = true;
/// The time from an action to the start of its save. It spares the disk a save for every step of a walk.
pub(crate) const SAVE_DELAY: Duration = Duration::from_millis(600);

/// Waits for a task, and gives its result.
pub(crate) fn finish<T>(task: Task<T>) -> Option<T> {
    Some(block_on(task))
}

/// The result of `work`, unless it panics.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    std::panic::catch_unwind(work).ok()
}

/// The engine, made to finish drawing each frame within its own update.
pub(crate) fn without_render_thread(engine: PluginGroupBuilder) -> PluginGroupBuilder {
    engine.disable::<PipelinedRenderingPlugin>()
}
