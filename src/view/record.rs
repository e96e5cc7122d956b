//! Renders scenes with no window, at a fixed time step, so that a slow machine gives a smooth film.

use std::{sync::mpsc, time::Duration};

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        render_resource::{PollType, TextureFormat},
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
};
use image::RgbaImage;

use super::{Gallery, Playback};
use crate::{
    game::{Rulebook, Scene},
    rules::Id,
};

/// Enough for every pipeline, font and texture to be ready.
const WARM_UP_FRAMES: usize = 6;
/// Far longer than any scene; it ends one that never would.
const MAX_FRAMES: usize = 2000;

pub(crate) struct Recorder {
    app: App,
    target: Handle<Image>,
}

impl Recorder {
    pub const FRAME: Duration = Duration::from_millis(40);
    /// The part of a frame that shows the world.
    pub const WORLD: UVec2 = UVec2::new(960, 600);

    /// `app` has the game and the view, and no event loop.
    pub fn new(mut app: App) -> Self {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.finish();
        app.cleanup();
        app.update();
        let world = app.world_mut();
        let size = world.query::<&Window>().single(world).map_or(UVec2::ONE, Window::physical_size);
        let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let target = world.resource_mut::<Assets<Image>>().add(image);
        for mut camera in
            world.query_filtered::<&mut RenderTarget, With<IsDefaultUiCamera>>().iter_mut(world)
        {
            *camera = RenderTarget::Image(target.clone().into());
        }
        Self { app, target }
    }

    fn advance(&mut self, by: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(by)).update();
        let device = self.app.world().resource::<RenderDevice>();
        device.poll(PollType::wait_indefinitely()).ok();
    }

    fn begin(&mut self, scene: &Scene) {
        self.app.insert_resource(Gallery::new(vec![scene.clone()], 0));
        (0..WARM_UP_FRAMES).for_each(|_| self.advance(Duration::ZERO));
    }

    fn is_over(&self) -> bool {
        self.app.world().resource::<Gallery>().begun > 1
    }

    /// Advances by `by`, and waits with the clock stopped until that frame has been read back.
    fn capture(&mut self, by: Duration) -> Option<RgbaImage> {
        let (sender, receiver) = mpsc::channel();
        let deliver = move |shot: On<ScreenshotCaptured>| {
            sender.send(shot.image.clone().try_into_dynamic().ok()).ok();
        };
        self.app.world_mut().spawn(Screenshot::image(self.target.clone())).observe(deliver);
        self.advance(by);
        let picture = (0..MAX_FRAMES).find_map(|_| {
            receiver.try_recv().ok().or_else(|| {
                self.advance(Duration::ZERO);
                None
            })
        });
        Some(picture??.into_rgba8())
    }

    /// Every frame of a scene. `None` if one could not be read back.
    pub fn film(&mut self, scene: &Scene, mut on_frame: impl FnMut()) -> Option<Vec<RgbaImage>> {
        self.begin(scene);
        let mut frames = Vec::new();
        while frames.len() < MAX_FRAMES {
            let frame = self.capture(Self::FRAME)?;
            if self.is_over() {
                break;
            }
            frames.push(frame);
            on_frame();
        }
        Some(frames)
    }

    /// The peak of a scene's set piece.
    pub fn peak(&mut self, scene: &Scene) -> Option<RgbaImage> {
        let rules = self.app.world().resource::<Rulebook>().clone();
        let wanted = scene
            .set_piece(&rules.0)
            .map(Id::new)
            .and_then(|id| Some((id, rules.effects[id].peak?)));
        self.begin(scene);
        for _ in 0..MAX_FRAMES {
            let playback = self.app.world().resource::<Playback>();
            let left = wanted.and_then(|(id, peak)| {
                let run = playback.runs.iter().find(|run| run.showing.effect == id)?;
                Some(run.started + peak - playback.now)
            });
            let stride = 2.5 * Self::FRAME.as_secs_f32();
            if left.is_some_and(|left| left < 1e-3) || self.is_over() {
                break;
            }
            self.advance(Duration::from_secs_f32(left.map_or(stride, |left| left.min(stride))));
        }
        // New sprites and text reach the screen a frame late.
        self.advance(Duration::ZERO);
        self.capture(Duration::ZERO)
    }
}
