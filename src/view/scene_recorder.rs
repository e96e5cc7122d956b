//! Renders scenes with no window, at a fixed time step, so that a slow machine gives a smooth film.

use std::{sync::mpsc, time::Duration};

use bevy::{
    camera::RenderTarget,
    math::UVec2,
    prelude::*,
    render::{
        render_resource::{PollType, TextureFormat},
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
};
use image::RgbaImage;

use super::{hud::RulesOriginLine, playback::Playback, screens::Gallery};
use crate::{
    game::{Rulebook, headless::Scene},
    rules::Id,
};

/// Enough for every pipeline, font and texture to be ready.
const WARM_UP_FRAMES: usize = 6;
/// Far longer than any scene; it ends one that never would.
const MAX_FRAMES: usize = 2000;
/// The step between frames that nobody will see.
const STRIDE: Duration = Duration::from_millis(200);

/// The error when a rendered frame cannot be read back.
#[derive(Debug, thiserror::Error)]
#[error("a frame could not be read from the graphics driver")]
pub(crate) struct LostFrame;

/// Plays the Gallery's scenes in an app with no window, and captures their frames.
pub(crate) struct SceneRecorder {
    app: App,
    target: Handle<Image>,
}

impl SceneRecorder {
    pub(crate) const FRAME: Duration = Duration::from_millis(40);
    /// The size of a frame, and of the window as it opens.
    pub(crate) const SIZE: UVec2 = UVec2::new(1280, 720);

    /// `app` has the game and the view, and no event loop.
    pub(crate) fn new(mut app: App) -> Self {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.finish();
        app.cleanup();
        app.update();
        let world = app.world_mut();
        let size = Self::SIZE;
        let image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let target = world.resource_mut::<Assets<Image>>().add(image);
        for mut camera in
            world.query_filtered::<&mut RenderTarget, With<IsDefaultUiCamera>>().iter_mut(world)
        {
            *camera = RenderTarget::Image(target.clone().into());
        }
        // A film is for sharing, so it names no folder of this machine.
        for mut line in world.query_filtered::<&mut Node, With<RulesOriginLine>>().iter_mut(world) {
            line.display = Display::None;
        }
        Self { app, target }
    }

    fn advance(&mut self, by: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(by)).update();
        let device = self.app.world().resource::<RenderDevice>();
        device.poll(PollType::wait_indefinitely()).ok();
    }

    fn begin(&mut self, scene: &Scene) {
        Gallery::open(self.app.world_mut(), vec![scene.clone()], 0);
        (0..WARM_UP_FRAMES).for_each(|_| self.advance(Duration::ZERO));
    }

    fn is_over(&self) -> bool {
        self.app.world().resource::<Gallery>().begun > 1
    }

    /// Advances by `by`, and waits with the clock stopped until that frame has been read back.
    fn capture(&mut self, by: Duration) -> Result<RgbaImage, LostFrame> {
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
        Ok(picture.flatten().ok_or(LostFrame)?.into_rgba8())
    }

    /// Every frame of a scene.
    pub(crate) fn film(
        &mut self,
        scene: &Scene,
    ) -> impl Iterator<Item = Result<RgbaImage, LostFrame>> {
        self.begin(scene);
        let frames = std::iter::from_fn(|| {
            let frame = self.capture(Self::FRAME);
            (!self.is_over()).then_some(frame)
        });
        frames.take(MAX_FRAMES)
    }

    /// The peak of a scene's main animation; or several frames, spread evenly through it.
    pub(crate) fn stills(
        &mut self,
        scene: &Scene,
        count: usize,
    ) -> Result<Vec<RgbaImage>, LostFrame> {
        let rules = self.app.world().resource::<Rulebook>().clone();
        let animation = scene.main_animation(&rules.0).map(|id| &rules.animations[Id::new(id)]);
        self.begin(scene);
        let since_it_began = |recorder: &Self| {
            let playback = recorder.app.world().resource::<Playback>();
            let mut runs = playback.runs.iter();
            let run = runs.find(|run| animation.is_none_or(|def| def.id == run.animation.id))?;
            Some(playback.now - run.started)
        };
        for _ in 0..MAX_FRAMES {
            if since_it_began(self).is_some() || self.is_over() {
                break;
            }
            self.advance(STRIDE);
        }
        let (peak, length) =
            animation.map_or((0.4, 1.0), |def| (def.peak.unwrap_or(def.length / 2.0), def.length));
        let mut now = since_it_began(self).unwrap_or_default();
        let still = |nth: usize| {
            let span = length.max(2.0 * peak);
            let moment = if count == 1 { peak } else { span * (nth as f32 + 0.5) / count as f32 };
            while moment - now > 1e-3 {
                let step = STRIDE.min(Duration::from_secs_f32(moment - now));
                self.advance(step);
                now += step.as_secs_f32();
            }
            self.capture(Duration::ZERO)
        };
        (0..count).map(still).collect()
    }
}
