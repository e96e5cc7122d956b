//! The Gallery: plays every scene in turn, through the real game, with a caption.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    Frame,
    dialog::Dialogs,
    lobby::Go,
    playback::{Playback, Presented},
    screening::Screening,
    ui::Stake,
};
use crate::game::{GameEvent, PlayerAction, Rulebook, headless::Scene};

const LEAD_IN_SECONDS: f32 = 0.6;
const BEAT_SECONDS: f32 = 0.25;
const LINGER_SECONDS: f32 = 1.4;
const SLOW_SPEED: f32 = 0.25;
const STEP: Duration = Duration::from_millis(40);

pub(super) fn plugin(app: &mut App) {
    let rebuild =
        list_scenes.run_if(resource_changed::<Rulebook>.and_then(not(resource_added::<Rulebook>)));
    let direct = (rebuild, direct).chain().run_if(resource_exists::<Gallery>);

    app.init_resource::<Take>()
        .add_systems(PreUpdate, step_a_frame.run_if(resource_exists::<Gallery>))
        .add_systems(Update, direct.before(Frame::Listen));
}

/// Present while the Gallery is open.
#[derive(Resource)]
pub(crate) struct Gallery {
    pub(super) scenes: Vec<Scene>,
    pub(super) index: usize,
    paused: bool,
    slow: bool,
    stepping: bool,
    /// Whether the scene in hand has yet to be set up.
    fresh: bool,
    /// Counts the scenes begun, and seeds each, so that a replay is never quite the same.
    pub(crate) begun: u64,
}

/// What the viewer can do about it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Remote {
    Open,
    Pause,
    Step,
    Slow,
    /// A replay goes faster or slower.
    Gear(isize),
    Skip(isize),
    Show(usize),
    Leave,
}

impl Gallery {
    pub(crate) fn new(scenes: Vec<Scene>, index: usize) -> Self {
        Self { scenes, index, paused: false, slow: false, stepping: false, fresh: true, begun: 0 }
    }

    pub(super) fn speed(&self) -> f32 {
        match (self.paused, self.slow) {
            (true, _) => 0.0,
            (_, true) => SLOW_SPEED,
            _ => 1.0,
        }
    }

    /// A title, a sentence and a footnote.
    pub(super) fn caption(&self) -> Option<[String; 3]> {
        let Scene { id, title, caption, .. } = self.scenes.get(self.index)?;
        let pace = if self.paused {
            " · paused"
        } else if self.slow {
            " · slow"
        } else {
            ""
        };
        Some([
            title.clone(),
            caption.clone(),
            format!("{id} · {} of {}{pace}", self.index + 1, self.scenes.len()),
        ])
    }

    fn show(&mut self, index: usize) {
        (self.index, self.fresh, self.paused) = (index, true, false);
    }

    fn skip(&mut self, by: isize) {
        self.show((self.index as isize + by).rem_euclid(self.scenes.len().max(1) as isize) as usize);
    }
}

impl Command for Remote {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.resource_mut::<Dialogs>().close_all();
        if self == Self::Open {
            return world
                .insert_resource(Gallery::new(Scene::all(&world.resource::<Rulebook>().0), 0));
        }
        if self == Self::Leave {
            return Go::Title.apply(world);
        }
        if let Some(mut screening) = world.get_resource_mut::<Screening>() {
            return screening.operate(self);
        }
        let Some(mut gallery) = world.get_resource_mut::<Gallery>() else { return };
        match self {
            Self::Pause => gallery.paused ^= true,
            Self::Step => (gallery.paused, gallery.stepping) = (true, true),
            Self::Slow => gallery.slow ^= true,
            Self::Skip(by) => gallery.skip(by),
            Self::Show(index) => gallery.show(index),
            Self::Open | Self::Leave | Self::Gear(_) => {}
        }
    }
}

/// How far the scene in hand has got.
#[derive(Resource, Default)]
struct Take {
    acted: usize,
    idle_seconds: f32,
}

fn list_scenes(rules: Res<Rulebook>, mut gallery: ResMut<Gallery>) {
    let showing = gallery.scenes.get(gallery.index).map(|scene| scene.id.clone());
    gallery.scenes = Scene::all(&rules.0);
    let index = gallery.scenes.iter().position(|scene| Some(&scene.id) == showing.as_ref());
    gallery.show(index.unwrap_or_default());
}

fn step_a_frame(
    mut gallery: ResMut<Gallery>,
    mut clock: ResMut<Time<Virtual>>,
    mut time: ResMut<Time>,
) {
    if gallery.stepping {
        gallery.stepping = false;
        clock.advance_by(STEP);
        *time = clock.as_generic();
    }
}

fn direct(
    time: Res<Time>,
    rules: Res<Rulebook>,
    playback: Res<Playback>,
    mut events: MessageReader<Presented>,
    mut gallery: ResMut<Gallery>,
    mut take: ResMut<Take>,
    mut stake: ResMut<Stake>,
    mut actions: MessageWriter<PlayerAction>,
    mut commands: Commands,
) {
    let Some(scene) = gallery.scenes.get(gallery.index).cloned() else { return };
    let asked = events.read().filter(|event| matches!(***event, GameEvent::Asked(_))).count() > 0;
    take.idle_seconds =
        if playback.is_busy() { 0.0 } else { take.idle_seconds + time.delta_secs() };
    if gallery.fresh {
        (gallery.fresh, gallery.begun, *take) = (false, gallery.begun + 1, Take::default());
        *stake = scene.verb.map(Stake::of).unwrap_or_default();
        commands.queue(scene.game(&rules.0, gallery.begun));
    } else if asked {
        actions.write(scene.answer);
    } else if let Some(action) = scene.actions.get(take.acted)
        && take.idle_seconds >= if take.acted == 0 { LEAD_IN_SECONDS } else { BEAT_SECONDS }
    {
        *take = Take { acted: take.acted + 1, idle_seconds: 0.0 };
        actions.write(action.clone());
    } else if take.idle_seconds >= LINGER_SECONDS {
        gallery.skip(1);
    }
}
