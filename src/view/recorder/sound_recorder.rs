//! `SoundRecorder`: plays scenes with no window, graphics or device, and keeps what would be heard.

use std::{sync::Arc, time::Duration};

use bevy::{
    prelude::*,
    state::app::StatesPlugin,
    time::{TimePlugin, TimeUpdateStrategy},
};
use kira::backend::Renderer;

use super::scene_recorder::{MAX_FRAMES, SceneRecorder, WARM_UP_FRAMES};
use crate::{
    game::{
        GamePlugin,
        headless::{Programme, Scene},
    },
    rules::{Rules, defs::Samples},
    view::{
        playback::PlaybackPlugin,
        screen::Screen,
        screens::{Gallery, scene_plugin},
        settings::Settings,
        sound::{self, MIXING_RATE, Mixer},
    },
};

/// A recording ends with the echo still in the air, so it is faded over this many samples.
const FADE: usize = MIXING_RATE as usize / 5;

/// Runs the game, its playback and its sound at a film's pace, so that a scene's WAV fits its GIF.
pub(crate) struct SoundRecorder {
    pub(crate) app: App,
    renderer: Renderer,
}

impl SoundRecorder {
    pub(crate) fn new(rules: Arc<Rules>) -> Self {
        let (mixer, renderer) = Mixer::new(MIXING_RATE);
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, StatesPlugin))
            .init_state::<Screen>()
            .init_resource::<Settings>()
            .insert_resource(mixer.awaiting_sounds())
            .add_plugins((GamePlugin { rules }, PlaybackPlugin, scene_plugin, sound::plugin));
        Self { app, renderer }
    }

    /// Runs one frame, and gives what is heard until the next.
    pub(crate) fn listen(&mut self, frame: Duration) -> Vec<[f32; 2]> {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(frame)).update();
        let mut heard =
            vec![[0.0; 2]; (frame.as_secs_f64() * f64::from(MIXING_RATE)).round() as usize];
        self.renderer.on_start_processing();
        self.renderer.process(heard.as_flattened_mut(), 2);
        heard
    }

    pub(crate) fn begin(&mut self, scene: &Scene) {
        let world = self.app.world_mut();
        Gallery::with(world.resource(), Programme::of_one(scene.clone()), None).open(world);
        (0..WARM_UP_FRAMES).for_each(|_| drop(self.listen(Duration::ZERO)));
    }

    pub(crate) fn is_over(&self) -> bool {
        self.app.world().resource::<Gallery>().begun > 1
    }

    pub(crate) fn record<'a>(mut self, scenes: impl Iterator<Item = &'a Scene>) -> Samples {
        let mut frames = Vec::new();
        for scene in scenes {
            self.begin(scene);
            for _ in 0..MAX_FRAMES {
                let heard = self.listen(SceneRecorder::FRAME);
                if self.is_over() {
                    break;
                }
                frames.extend(heard);
            }
        }
        for (nth, frame) in frames.iter_mut().rev().take(FADE).enumerate() {
            *frame = frame.map(|it| it * nth as f32 / FADE as f32);
        }
        Samples { rate: MIXING_RATE, frames: frames.into() }
    }
}
