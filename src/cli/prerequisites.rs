//! Explains which display, library or driver is missing, in words that suit the platform.

use std::{
    panic, process,
    sync::{Arc, OnceLock},
};

use super::output::print_error;

const NO_DISPLAY: &str = cfg_select! {
    any(windows, target_os = "macos") => "cannot open a window: there is no desktop to open it on.
`odds` and `sim` need none.",
    _ => "cannot open a window: there is no display to open it on.
Run it from a desktop (X11 or Wayland). On a machine without one, install Xvfb
(Debian and Ubuntu: apt install xvfb) and use `xvfb-run`. `odds`, `sim` and `record` need no display.",
};
const NO_LIBRARY: &str = "cannot open a window: a library for X11 or Wayland is missing.
On Debian and Ubuntu: apt install libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1 libwayland-client0";
const NO_DRIVER: &str = cfg_select! {
    windows => "cannot draw: no graphics driver was found.
Install your graphics card's driver, for DirectX 12 or Vulkan.",
    target_os = "macos" => "cannot draw: this Mac offers no Metal device.",
    _ => "cannot draw: no graphics driver was found.
Install your graphics card's Vulkan driver, or Mesa's, which also works with no card at all
(Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1).",
};

/// Bevy and winit report a missing display, library or driver only by panicking.
///
/// The command is still being checked meanwhile. Its `mistake`, if it has one, is a message and an exit code, and comes first.
pub(super) fn explain_missing_prerequisites(mistake: Arc<OnceLock<Option<(String, u8)>>>) {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let says = |words| panic.payload_as_str().is_some_and(|message| message.contains(words));
        let advice = match () {
            () if says("Unable to find a GPU") || says("Failed to create wgpu surface") => {
                NO_DRIVER
            }
            () if says("LibraryOpenError") || says("could not be loaded") => NO_LIBRARY,
            () if says("Failed to build event loop") => NO_DISPLAY,
            () => return usual(panic),
        };
        #[cfg(unix)]
        if advice != NO_DRIVER {
            try_again_on_x11();
        }
        let (message, code) = mistake.wait().clone().unwrap_or((format!("error: {advice}"), 1));
        print_error(message);
        process::exit(code.into());
    }));
}

/// winit never falls back to X11 while a Wayland display is named, even one that has gone.
#[cfg(unix)]
fn try_again_on_x11() {
    use std::{env, os::unix::process::CommandExt};

    let is_set = |name| env::var_os(name).is_some_and(|it| !it.is_empty());
    if let Some(program) =
        env::current_exe().ok().filter(|_| is_set("WAYLAND_DISPLAY") && is_set("DISPLAY"))
    {
        // It returns only if it fails, and the advice then follows.
        _ = process::Command::new(program)
            .args(env::args_os().skip(1))
            .env_remove("WAYLAND_DISPLAY")
            .exec();
    }
}
