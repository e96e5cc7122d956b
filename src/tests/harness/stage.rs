//! The whole view, with no window. It needs a Vulkan driver.

use std::time::Duration;

use bevy::{
    camera::RenderTarget,
    prelude::{Deref, DerefMut, *},
    render::render_resource::Extent3d,
    ui::IsDefaultUiCamera,
};

use crate::{
    cli::window::{LaunchRules, offscreen},
    game::NewGame,
    rules::{Packs, Situation},
    view::{
        playback::Playback,
        recorder::{KeyScript, SceneRecorder},
        screens::begin_game,
        settings::Settings,
    },
};

#[derive(Deref, DerefMut)]
pub(crate) struct Stage(SceneRecorder);

impl Stage {
    pub(crate) fn new(packs: &[&str]) -> Self {
        let packs = packs.iter().copied().fold(Packs::default(), Packs::with);
        Self(SceneRecorder::new(offscreen(LaunchRules::exactly(&packs).unwrap())))
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub(crate) fn settings(&mut self) -> Mut<'_, Settings> {
        self.world().resource_mut()
    }

    pub(crate) fn begin(&mut self, game: fn(u64) -> NewGame, settings: &[&str]) -> &mut Self {
        let situation =
            Situation::parse(self.world().resource::<crate::game::Rulebook>(), settings).unwrap();
        begin_game(self.world(), game, Some(1), situation);
        self.settle();
        self
    }

    pub(crate) fn resize(&mut self, width: u32, height: u32) {
        let world = self.world();
        world
            .query::<&mut Window>()
            .single_mut(world)
            .unwrap()
            .resolution
            .set_physical_resolution(width, height);
        let target = world
            .query_filtered::<&RenderTarget, With<IsDefaultUiCamera>>()
            .single(world)
            .unwrap()
            .as_image()
            .unwrap()
            .clone();
        world.resource_mut::<Assets<Image>>().get_mut(&target).unwrap().resize(Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        });
    }

    /// Whether any text that is in sight holds `phrase`.
    pub(crate) fn says(&mut self, phrase: &str) -> bool {
        let world = self.world();
        let mut texts = world.query::<(AnyOf<(&Text, &TextSpan)>, Option<&InheritedVisibility>)>();
        texts.iter(world).filter(|(_, visible)| visible.is_none_or(|it| it.get())).any(
            |((text, span), _)| {
                text.map(|it| &it.0).or(span.map(|it| &it.0)).is_some_and(|it| it.contains(phrase))
            },
        )
    }

    /// Lets this many twentieths of a second pass.
    pub(crate) fn tick(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.skip(Duration::from_millis(50)));
        self
    }

    /// Presses each key once the last has played out, and lets the layout and the camera come to rest.
    pub(crate) fn play(&mut self, keys: &str) -> &mut Self {
        for key in keys.parse::<KeyScript>().unwrap().0 {
            self.press(key);
            while self.tick(2).world().resource::<Playback>().is_busy() {}
        }
        (0..4).for_each(|_| self.skip(Duration::from_millis(200)));
        self
    }
}
