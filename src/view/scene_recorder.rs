//! Renders scenes with no window, at a fixed time step, so that a slow machine gives a smooth film.

use std::{sync::mpsc, time::Duration};

use bevy::{
    camera::{CameraUpdateSystems, RenderTarget},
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

use super::{
    hud::{InterfaceRoot, RulesOriginLine},
    playback::Playback,
    screens::Gallery,
};
use crate::{
    game::{Rulebook, headless::Scene},
    rules::Id,
};

/// Enough for every pipeline, font and texture to be ready.
const WARM_UP_FRAMES: usize = 6;
/// Far longer than any scene; it ends one that never would.
const MAX_FRAMES: usize = 2000;
/// The step between frames that nobody will see.
const TICK: Duration = Duration::from_millis(50);

/// The error when a rendered frame cannot be read back.
#[derive(Debug, thiserror::Error)]
#[error("a frame could not be read from the graphics driver")]
pub(crate) struct LostFrame;

/// Plays the Gallery's scenes in an app with no window, and captures their frames.
pub(crate) struct SceneRecorder {
    app: App,
    target: Handle<Image>,
    is_warm: bool,
}

impl SceneRecorder {
    pub(crate) const FRAME: Duration = Duration::from_millis(40);
    /// The size of a frame, and of the window as it opens.
    pub(crate) const SIZE: UVec2 = UVec2::new(1280, 720);

    /// `app` has the game and the view, and no event loop.
    pub(crate) fn new(mut app: App) -> Self {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.insert_resource(IsFilming(true))
            .add_systems(PostUpdate, switch_cameras.before(CameraUpdateSystems));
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
        Self { app, target, is_warm: false }
    }

    fn advance(&mut self, by: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(by)).update();
        let device = self.app.world().resource::<RenderDevice>();
        device.poll(PollType::wait_indefinitely()).ok();
    }

    fn begin(&mut self, scene: &Scene) {
        Gallery::open(self.app.world_mut(), vec![scene.clone()], 0);
        self.app.insert_resource(IsFilming(!std::mem::replace(&mut self.is_warm, true)));
        (0..WARM_UP_FRAMES).for_each(|_| self.advance(Duration::ZERO));
        self.app.insert_resource(IsFilming(false));
    }

    fn is_over(&self) -> bool {
        self.app.world().resource::<Gallery>().begun > 1
    }

    /// Advances by `by`, and waits with the clock stopped until that frame has been read back.
    fn capture(&mut self, by: Duration) -> Result<RgbaImage, LostFrame> {
        // A camera that has been off needs a frame to find what is in view.
        if !self.app.world().resource::<IsFilming>().0 {
            self.app.insert_resource(IsFilming(true));
            self.advance(Duration::ZERO);
        }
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

    /// Plays a scene unseen, to learn when things happen in it.
    fn rehearse(&mut self, scene: &Scene) -> SceneTimes {
        let rules = self.app.world().resource::<Rulebook>().clone();
        let main = scene.main_animation(&rules.0).map(|id| &rules.animations[Id::new(id)]);
        self.begin(scene);
        let (mut start, mut end, mut peak) = (None, 0, None);
        for tick in 1..MAX_FRAMES as u32 {
            self.advance(TICK);
            if self.is_over() {
                break;
            }
            let playback = self.app.world().resource::<Playback>();
            let run = main.and_then(|def| {
                Some((def, playback.runs.iter().find(|run| run.animation.id == def.id)?))
            });
            let ticks = |seconds: f32| (seconds / TICK.as_secs_f32()).round() as u32;
            if let Some((def, run)) = run.filter(|_| peak.is_none()) {
                let at = ticks(def.peak.unwrap_or(def.length / 2.0));
                peak = Some(tick + at);
                // An outcome is over with its own animation, whatever else the dice then bring.
                if scene.row.is_some() {
                    let lasts = (run.acts_until - run.started)
                        .min(def.length.max(def.peak.unwrap_or(0.0)) + 0.4);
                    (start, end) = (start.or(Some(tick)), tick + ticks(lasts));
                    break;
                }
            }
            if self.app.world().resource::<Gallery>().is_acting() || playback.is_busy() {
                (start, end) = (start.or(Some(tick)), tick);
            }
        }
        let start = start.unwrap_or(0);
        SceneTimes { start, peak: peak.unwrap_or(start), end: end.max(start) }
    }

    /// The peak of a scene; or several frames, spread evenly through it, one of which is the peak.
    pub(crate) fn stills(
        &mut self,
        scene: &Scene,
        count: u32,
    ) -> Result<Vec<RgbaImage>, LostFrame> {
        let SceneTimes { start, peak, end } = self.rehearse(scene);
        let mut moments: Vec<_> =
            (0..count).map(|nth| start + 1 + (end - start) * (2 * nth + 1) / (2 * count)).collect();
        if let Some(nearest) = moments.iter_mut().min_by_key(|it| it.abs_diff(peak)) {
            *nearest = peak;
        }
        self.begin(scene);
        let mut now = 0;
        let still = |moment: u32| {
            self.app.insert_resource(IsFilming(false));
            (now..moment).for_each(|_| self.advance(TICK));
            now = now.max(moment);
            self.capture(Duration::ZERO)
        };
        moments.into_iter().map(still).collect()
    }

    /// Leaves the panels and all text out of the frames.
    pub(crate) fn hide_the_interface(&mut self) {
        let world = self.app.world_mut();
        for mut visibility in
            world.query_filtered::<&mut Visibility, With<InterfaceRoot>>().iter_mut(world)
        {
            *visibility = Visibility::Hidden;
        }
    }
}

/// When a scene's action starts, peaks and ends, in ticks.
struct SceneTimes {
    start: u32,
    peak: u32,
    end: u32,
}

/// Whether the cameras draw. Most frames are only stepped through.
#[derive(Resource)]
struct IsFilming(bool);

fn switch_cameras(
    is_filming: Res<IsFilming>,
    mut cameras: Query<(&mut Camera, Has<IsDefaultUiCamera>)>,
    mut root: Single<&mut BackgroundColor, With<InterfaceRoot>>,
) {
    // The interface may have changed while the cameras were off.
    if is_filming.is_changed() {
        root.set_changed();
    }
    for (mut camera, is_the_windows) in &mut cameras {
        camera.is_active = is_filming.0 && (camera.is_active || is_the_windows);
    }
}
