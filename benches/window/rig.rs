//! Runs a script beside a real window, one frame at a time.

use std::{
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
    time::{Duration, Instant},
};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKeyCode},
    },
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        settings::{MemoryHints, WgpuSettings},
    },
    time::TimeUpdateStrategy,
    window::{PresentMode, WindowFocused},
};

type Job = Box<dyn FnOnce(&mut World) + Send>;

/// The script's side of the window.
pub(crate) struct Rig {
    jobs: SyncSender<Job>,
    last_frame: Instant,
}

pub(crate) fn window() -> App {
    let window = Window {
        resolution: (1280, 720).into(),
        present_mode: PresentMode::AutoNoVsync,
        ..default()
    };
    let engine = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() });
    // As the command has it. The reference gets the same.
    let settings = WgpuSettings { memory_hints: MemoryHints::MemoryUsage, ..default() };
    let engine = engine.set(RenderPlugin { render_creation: settings.into(), ..default() });
    let mut app = App::new();
    app.add_plugins(engine.set(ImagePlugin::default_nearest()).disable::<LogPlugin>());
    app
}

/// The window closes when `script` ends.
pub(crate) fn drive(mut app: App, script: impl FnOnce(&mut Rig) + Send + 'static) {
    let (jobs, inbox) = mpsc::sync_channel::<Job>(0);
    let script = thread::spawn(move || script(&mut Rig { jobs, last_frame: Instant::now() }));
    app.insert_non_send(inbox).add_systems(First, |world: &mut World| {
        match world.non_send::<Receiver<Job>>().recv() {
            Ok(job) => job(world),
            Err(_) => {
                world.write_message(AppExit::Success);
            }
        }
    });
    app.run();
    script.join().unwrap();
}

impl Rig {
    /// Runs `job` as the next frame begins. Gives its result, and the milliseconds that the frame before took.
    pub(crate) fn frame<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut World) -> T + Send + 'static,
    ) -> (T, f64) {
        let (sender, result) = mpsc::channel();
        self.jobs.send(Box::new(move |world| sender.send(job(world)).unwrap())).unwrap();
        let result = result.recv().unwrap();
        (
            result,
            std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64() * 1e3,
        )
    }

    pub(crate) fn frames(&mut self, count: usize) -> Vec<f64> {
        (0..count).map(|_| self.frame(|_| ()).1).collect()
    }

    /// From now on the app's clock moves by `step` in each frame, however long that takes.
    pub(crate) fn step_clock(&mut self, step: Duration) {
        self.frame(move |world| {
            world.resource_mut::<Time<Virtual>>().set_max_delta(step);
            world.insert_resource(TimeUpdateStrategy::ManualDuration(step));
        });
    }

    pub(crate) fn focus(&mut self, focused: bool) {
        self.frame(move |world| {
            let (window, mut state) =
                world.query::<(Entity, &mut Window)>().single_mut(world).unwrap();
            state.focused = focused;
            world.write_message(WindowFocused { window, focused });
        });
    }

    pub(crate) fn press(&mut self, key: &str) {
        self.press_key(Key::Character(key.into()));
    }

    pub(crate) fn press_key(&mut self, key: Key) {
        self.frame(move |world| {
            world.write_message(KeyboardInput {
                key_code: KeyCode::Unidentified(NativeKeyCode::Unidentified),
                logical_key: key,
                state: ButtonState::Pressed,
                text: None,
                repeat: false,
                window: Entity::PLACEHOLDER,
            });
        });
    }
}
