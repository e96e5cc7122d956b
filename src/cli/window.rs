//! Builds the Bevy app and opens its window.

use std::{
    io::{self, IsTerminal},
    panic,
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

use bevy::{
    app::PluginGroupBuilder,
    ecs::system::NonSendMarker,
    log::{BoxedFmtLayer, Level, LogPlugin, tracing_subscriber::fmt},
    prelude::*,
    render::{
        RenderPlugin,
        settings::{MemoryHints, PowerPreference, WgpuSettings},
    },
    window::{Monitor, PrimaryMonitor, WindowCreated, WindowResizeConstraints},
    winit::{UpdateMode, WINIT_WINDOWS, WinitPlugin, WinitSettings},
};

use super::{
    enabled_packs, failure::Failure, prerequisites::explain_missing_prerequisites,
    speakers::SpeakersPlugin,
};
use crate::{
    game::{GamePlugin, storage::Storage},
    platform,
    rules::{Fault, Faults, Packs, Rules, defs::Label},
    view::{
        ViewPlugin,
        recorder::SceneRecorder,
        state::{LoadRequest, Notices, PackSelection},
    },
};

/// What Bevy exits with after Ctrl-C in the terminal.
const INTERRUPTED: u8 = 130;

/// The shortest time between frames. Waiting for the display is no limit: a covered window does not wait on macOS.
const FRAME_TIME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// What a title bar and a desktop's panels may take of a monitor, in logical pixels.
const DESKTOP_MARGINS: Vec2 = Vec2::new(0.0, 90.0);

/// `waits_for_shaders` makes every frame whole, however long that takes.
pub(super) fn engine(waits_for_shaders: bool) -> PluginGroupBuilder {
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
    // Logs from the graphics drivers and the desktop would bury the one message that matters.
    let filter = "wgpu=off,winit=error,bevy_render=error,bevy_core_pipeline=error,sctk_adwaita=off,arboard=error".to_owned();
    // A laptop's second graphics card would only drain its battery.
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::LowPower);
    // By default, textures that are replaced in a reload are spread over blocks of up to 256 MiB.
    let memory_hints = MemoryHints::MemoryUsage;
    DefaultPlugins
        .set(RenderPlugin {
            render_creation: WgpuSettings { power_preference, memory_hints, ..default() }.into(),
            synchronous_pipeline_compilation: waits_for_shaders,
            ..default()
        })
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

    /// Adds the game, its view and its sound to an app that has the engine.
    pub(super) fn add_the_game(self, app: &mut App) {
        let Self { rules, packs, broken, faults } = self;
        if let Some(home) = Storage::find() {
            app.insert_resource(home);
        }
        app.add_plugins((GamePlugin { rules }, ViewPlugin { packs }, SpeakersPlugin))
            .add_observer(enabled_packs::remember);
        app.world_mut().resource_mut::<Notices>().report(Label::PackChoiceFaulty, faults);
        if !broken.is_empty() {
            // Loading the packs again shows their faults in the window, where the player can fix them or switch them off.
            app.world_mut().resource_mut::<PackSelection>().load(broken, LoadRequest::Asked);
        }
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
    let mistake = Arc::new(OnceLock::new());
    explain_missing_prerequisites(mistake.clone());
    let mut app = App::new();
    let prepared = thread::scope(|scope| {
        let preparing = scope.spawn(|| {
            let prepared = prepare();
            mistake
                .get_or_init(|| prepared.as_ref().err().map(|it| (it.to_string(), it.exit_code())));
            prepared
        });
        app.add_plugins(engine(false));
        preparing.join()
    });
    let WindowStart(launch, begin) =
        prepared.unwrap_or_else(|panic| panic::resume_unwind(panic))?;
    let capped = UpdateMode::Reactive {
        wait: FRAME_TIME,
        react_to_device_events: false,
        react_to_user_events: false,
        react_to_window_events: false,
    };
    app.insert_resource(WinitSettings { focused_mode: capped, unfocused_mode: capped });
    launch.add_the_game(&mut app);
    app.add_systems(Update, (set_icon, fit_monitor).run_if(on_message::<WindowCreated>));
    #[cfg(unix)]
    app.add_plugins(super::signals::plugin);
    begin(app.world_mut())?;
    // A double-click opens a console too. One that the game was started from stays.
    #[cfg(windows)]
    hide_console_ng::hide_console();
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(code) if code.get() == INTERRUPTED => Ok(()),
        AppExit::Error(_) => {
            Err(Failure::Other("the game stopped because of the error above".to_owned()))
        }
    }
}

/// A window that would not fit, as on a small or a scaled screen, takes all the room that there is instead.
fn fit_monitor(mut window: Single<&mut Window>, monitors: Query<(&Monitor, Has<PrimaryMonitor>)>) {
    let Some((monitor, _)) = monitors.iter().max_by_key(|(_, is_primary)| *is_primary) else {
        return;
    };
    let room = monitor.physical_size().as_vec2() / window.scale_factor();
    if room.min_element() > 0.0 && (window.size() + DESKTOP_MARGINS).cmpgt(room).any() {
        let size = window.size().min(room);
        window.resolution.set(size.x, size.y);
        window.set_maximized(true);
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
    explain_missing_prerequisites(Arc::new(None.into()));
    let engine = platform::without_render_thread(engine(true).disable::<WinitPlugin>());
    let mut app = App::new();
    app.add_plugins((engine, GamePlugin { rules }, ViewPlugin { packs }));
    app
}
