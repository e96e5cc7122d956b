//! Builds the Bevy app and opens its window, or explains which display, library or driver is missing.

use std::{
    env,
    io::{self, IsTerminal},
    panic, process,
    sync::Arc,
    thread,
};

use bevy::{
    app::PluginGroupBuilder,
    ecs::system::NonSendMarker,
    log::{BoxedFmtLayer, Level, LogPlugin, tracing_subscriber::fmt},
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    window::{WindowCreated, WindowResizeConstraints},
    winit::{WINIT_WINDOWS, WinitPlugin},
};

use super::{enabled_packs, failure::Failure, output::print_error};
use crate::{
    game::{GamePlugin, storage::Storage},
    rules::{Fault, Faults, Packs, Rules, defs::Label},
    view::{
        ViewPlugin,
        recorder::SceneRecorder,
        state::{LoadRequest, Notices, PackSelection},
    },
};

const NO_DISPLAY: &str = "cannot open a window: there is no display to open it on.
Run it from a desktop (X11 or Wayland). On a machine without one, install Xvfb
(Debian and Ubuntu: apt install xvfb) and use `xvfb-run`. `odds`, `sim` and `record` need no display.";
const NO_LIBRARY: &str = "cannot open a window: an X11 library is missing.
On Debian and Ubuntu: apt install libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1";
const NO_DRIVER: &str = "cannot draw: no graphics driver was found.
Install your graphics card's Vulkan driver, or Mesa's, which also works with no card at all
(Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1).";
/// What Bevy exits with after Ctrl-C in the terminal.
const INTERRUPTED: u8 = 130;

fn engine() -> PluginGroupBuilder {
    explain_missing_prerequisites();
    let window = Window {
        title: "Scrywell".to_owned(),
        resolution: SceneRecorder::SIZE.into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 640.0,
            min_height: 360.0,
            ..default()
        },
        ..default()
    };
    // Logs from the graphics drivers would bury the one message that matters.
    let filter = "wgpu=off,winit=error,bevy_render=error".to_owned();
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(ImagePlugin::default_nearest())
        .set(LogPlugin { level: Level::WARN, filter, fmt_layer: plain_log, ..default() })
}

/// An uncoloured log for when stderr is a file or a pipe. Bevy's own colours those too, unless `NO_COLOR` is set.
fn plain_log(_: &mut App) -> Option<BoxedFmtLayer> {
    let plain = fmt::layer().with_ansi(false).with_writer(io::stderr);
    (!io::stderr().is_terminal()).then(|| Box::new(plain) as _)
}

/// The rules and packs that the window opens with, and any pack problems to show once it is open.
pub(crate) struct LaunchRules {
    pub rules: Arc<Rules>,
    packs: Packs,
    /// The packs left switched on in `mods.ron`, if together they fail to load.
    broken: Vec<String>,
    /// Faults in `mods.ron` itself.
    faults: Vec<Fault>,
}

impl LaunchRules {
    /// Loads `packs` as given, ignoring those switched on in the Mods menu.
    pub(crate) fn exactly(packs: &Packs) -> Result<Self, Faults> {
        Ok(Self::with(Rules::load(packs)?, packs.clone()))
    }

    pub(crate) fn with(rules: Rules, packs: Packs) -> Self {
        Self { rules: Arc::new(rules), packs, broken: Vec::new(), faults: Vec::new() }
    }

    /// Unless the command line names packs, those that were last chosen in the Mods menu apply.
    pub(crate) fn new(packs: &Packs) -> Result<Self, Faults> {
        let home = Storage::find().filter(|_| packs.chosen.is_empty());
        let (enabled, faults) = home.as_ref().map(enabled_packs::read).unwrap_or_default();
        let launch = match Self::exactly(&enabled.iter().fold(packs.clone(), Packs::with)) {
            Err(_) if !enabled.is_empty() => Self { broken: enabled, ..Self::exactly(packs)? },
            loaded => loaded?,
        };
        Ok(Self { faults, ..launch })
    }

    /// Pairs these rules with `begin`, which opens the first screen, such as a game or the Gallery.
    pub(super) fn then(
        self,
        begin: impl FnOnce(&mut World) -> Result<(), Failure> + Send + 'static,
    ) -> WindowStart {
        WindowStart(self, Box::new(begin))
    }
}

/// What the window starts with: the loaded rules, and a closure that opens the first screen.
pub(crate) struct WindowStart(
    LaunchRules,
    Box<dyn FnOnce(&mut World) -> Result<(), Failure> + Send>,
);

/// Opens the window. Bevy starts up while `prepare` runs on another thread, since the two take about as long.
pub(super) fn open(
    prepare: impl FnOnce() -> Result<WindowStart, Failure> + Send,
) -> Result<(), Failure> {
    let start = || {
        let mut app = App::new();
        app.add_plugins(engine());
        app
    };
    // With no display Bevy ends the process, so start it later: a mistake in the command should be reported first.
    let may_start = cfg!(any(windows, target_os = "macos"))
        || env::var_os("DISPLAY").is_some_and(|it| !it.is_empty());
    let (started, prepared) = thread::scope(|scope| {
        let preparing = scope.spawn(prepare);
        (may_start.then(start), preparing.join())
    });
    let WindowStart(LaunchRules { rules, packs, broken, faults }, begin) =
        prepared.unwrap_or_else(|panic| panic::resume_unwind(panic))?;
    let mut app = started.unwrap_or_else(start);
    if let Some(home) = Storage::find() {
        app.insert_resource(home);
    }
    app.add_plugins((GamePlugin { rules }, ViewPlugin { packs }))
        .add_observer(enabled_packs::remember)
        .add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
    #[cfg(unix)]
    app.add_plugins(super::signals::plugin);
    app.world_mut().resource_mut::<Notices>().report(Label::PackChoiceFaulty, faults);
    if !broken.is_empty() {
        // Loading the packs again shows their faults in the window, where the player can fix them or switch them off.
        app.world_mut().resource_mut::<PackSelection>().load(broken, LoadRequest::Asked);
    }
    begin(app.world_mut())?;
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(code) if code.get() == INTERRUPTED => Ok(()),
        AppExit::Error(_) => {
            Err(Failure::Other("the game stopped because of the error above".to_owned()))
        }
    }
}

fn set_icon(_on_the_main_thread: NonSendMarker) {
    let Ok(picture) = image::load_from_memory(include_bytes!("../../assets/icon.png")) else {
        return;
    };
    let icon = winit::window::Icon::from_rgba(
        picture.to_rgba8().into_raw(),
        picture.width(),
        picture.height(),
    );
    WINIT_WINDOWS.with_borrow(|open| {
        open.windows.values().for_each(|it| it.set_window_icon(icon.as_ref().ok().cloned()))
    });
}

/// Builds the game's app with a window that never opens, for recording. Each update draws a whole frame.
pub(crate) fn offscreen(LaunchRules { rules, packs, .. }: LaunchRules) -> App {
    let renderer = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let engine =
        engine().set(renderer).disable::<WinitPlugin>().disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins((engine, GamePlugin { rules }, ViewPlugin { packs }));
    app
}

/// Bevy and winit report a missing display, library or driver only by panicking.
fn explain_missing_prerequisites() {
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
        print_error(format_args!("error: {advice}"));
        process::exit(1);
    }));
}
