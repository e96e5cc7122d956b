//! `SceneRecorder`: steps an app that has no window, and reads its frames back.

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
    ui::IsDefaultUiCamera,
};
use image::RgbaImage;

use crate::{
    game::{
        headless::{Programme, Scene},
        world::MayWaitForOdds,
    },
    view::{
        background::BackgroundWork,
        hud::{InterfaceRoot, RulesOriginLine},
        screens::Gallery,
    },
};

/// Enough for every pipeline, font and texture to be ready.
pub(super) const WARM_UP_FRAMES: usize = 6;
/// Far longer than any scene; it ends one that never would.
pub(super) const MAX_FRAMES: usize = 2000;

/// The error when a rendered frame cannot be read back.
#[derive(Debug, thiserror::Error)]
#[error("a frame could not be read from the graphics driver")]
pub(crate) struct LostFrame;

/// Plays the Gallery's scenes in an app with no window, and captures their frames.
pub(crate) struct SceneRecorder {
    pub(crate) app: App,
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
        app.world_mut().resource_mut::<BackgroundWork>().is_awaited = true;
        app.world_mut().remove_resource::<MayWaitForOdds>();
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

    pub(super) fn begin(&mut self, scene: &Scene) {
        let world = self.app.world_mut();
        Gallery::with(world.resource(), Programme::of_one(scene.clone()), None).open(world);
        self.settle();
    }

    /// Lets a new game be set up and laid out, with the clock stopped.
    pub(crate) fn settle(&mut self) {
        self.app.insert_resource(IsFilming(!std::mem::replace(&mut self.is_warm, true)));
        (0..WARM_UP_FRAMES).for_each(|_| self.advance(Duration::ZERO));
        self.app.insert_resource(IsFilming(false));
    }

    /// Advances with the cameras off, which is much quicker.
    pub(crate) fn skip(&mut self, by: Duration) {
        self.app.insert_resource(IsFilming(false));
        self.advance(by);
    }

    pub(super) fn is_over(&self) -> bool {
        self.app.world().resource::<Gallery>().begun > 1
    }

    /// Advances by `by`, and waits with the clock stopped until that frame has been read back.
    pub(crate) fn capture(&mut self, by: Duration) -> Result<RgbaImage, LostFrame> {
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

/// Whether the cameras draw. Most frames are only stepped through.
#[derive(Resource)]
struct IsFilming(bool);

fn switch_cameras(
    is_filming: Res<IsFilming>,
    mut cameras: Query<(&mut Camera, Has<IsDefaultUiCamera>)>,
) {
    for (mut camera, is_the_windows) in &mut cameras {
        camera.is_active = is_filming.0 && (camera.is_active || is_the_windows);
    }
}
