//! Turns SIGTERM and SIGHUP into an orderly exit, on which the game is saved.

use std::{
    fs, process,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use signal_hook::{
    consts::{SIGHUP, SIGTERM},
    iterator::Signals,
};

/// How long the game has to exit after a signal. After that it is taken to have hung, and the process is ended.
const TIME_TO_EXIT: Duration = Duration::from_secs(20);

pub(super) fn plugin(app: &mut App) {
    let heeded = [SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) =
        Signals::new(heeded).inspect_err(|error| warn!("signals will not save the game: {error}"))
    else {
        return;
    };
    let event_loop =
        app.world().get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
    let has_come = Arc::new(AtomicBool::new(false));
    let flag = has_come.clone();
    thread::spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        flag.store(true, Ordering::Relaxed);
        event_loop.map(|it| it.send_event(WinitUserEvent::WakeUp));
        thread::sleep(TIME_TO_EXIT);
        process::exit(128 + signal);
    });
    app.add_systems(Update, move |mut exit: MessageWriter<AppExit>| {
        if has_come.load(Ordering::Relaxed) {
            exit.write(AppExit::Success);
        }
    });
}

/// Whether the process was started with `signal` ignored, as by `nohup`. This can be detected only on Linux.
fn is_ignored(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
