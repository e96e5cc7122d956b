//! The Gallery: plays every scene in turn, through the real game, with a caption.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use super::caption::{Caption, draw_caption};
use crate::{
    game::{GameEvent, PlayerAction, Rulebook, headless::Scene},
    rules::defs::Label,
    view::{
        intent::{Dialog, OddsSelection, ViewerCommand},
        playback::{Playback, Presented},
        screen::Screen,
        state::DialogStack,
        system_order::ViewSystems,
    },
};

const LEAD_IN_SECONDS: f32 = 0.6;
const BEAT_SECONDS: f32 = 0.14;
const LINGER_SECONDS: f32 = 1.4;
const SLOW_SPEED: f32 = 0.25;
const STEP: Duration = Duration::from_millis(40);

pub(super) fn plugin(app: &mut App) {
    let rebuild =
        list_scenes.run_if(resource_changed::<Rulebook>.and_then(not(resource_added::<Rulebook>)));
    let update = (
        (rebuild, play_scene).chain().before(ViewSystems::ReadInput),
        obey_viewer.after(ViewSystems::Decide).before(ViewSystems::Follow),
        caption.pipe(draw_caption).in_set(ViewSystems::Draw),
    );
    app.init_resource::<SceneProgress>()
        .add_systems(PreUpdate, set_clock.run_if(in_state(Screen::Gallery)))
        .add_systems(Update, update.run_if(in_state(Screen::Gallery)))
        .add_systems(OnExit(Screen::Gallery), |mut commands: Commands| {
            commands.remove_resource::<Gallery>()
        });
}

/// The Gallery's scenes, which of them is playing, and at what speed. It exists only on that screen.
#[derive(Resource)]
pub(crate) struct Gallery {
    scenes: Arc<[Scene]>,
    index: usize,
    paused: bool,
    slow: bool,
    stepping: bool,
    /// Whether the present scene has yet to be set up.
    fresh: bool,
    /// Whether some of its actions have been sent, and some are still to come.
    is_acting: bool,
    /// Counts the scenes begun, and seeds each, so that a scene never plays quite the same twice.
    pub(crate) begun: u64,
}

impl Gallery {
    /// Goes to the Gallery, and shows `scenes` from the one at `index`.
    pub(crate) fn open(world: &mut World, scenes: Vec<Scene>, index: usize) {
        let (paused, slow, stepping) = (false, false, false);
        world.insert_resource(Self {
            scenes: scenes.into(),
            index,
            paused,
            slow,
            stepping,
            fresh: true,
            is_acting: false,
            begun: 0,
        });
        NextState::set_if_neq(&mut world.resource_mut(), Screen::Gallery);
    }

    pub(crate) fn is_acting(&self) -> bool {
        self.is_acting
    }

    fn show(&mut self, index: usize) {
        (self.index, self.fresh, self.paused) = (index, true, false);
    }

    fn skip(&mut self, by: isize) {
        self.show((self.index as isize + by).rem_euclid(self.scenes.len().max(1) as isize) as usize);
    }
}

/// How many of the present scene's actions have been sent, and how long it has been still.
#[derive(Resource, Default)]
struct SceneProgress {
    acted: usize,
    idle_seconds: f32,
    since_acting: f32,
}

fn list_scenes(
    rules: Res<Rulebook>,
    mut dialogs: ResMut<DialogStack>,
    mut gallery: ResMut<Gallery>,
) {
    let showing = gallery.scenes.get(gallery.index).map(|scene| scene.id.clone());
    gallery.scenes = Scene::all(&rules.0).into();
    if let Some(Dialog::Scenes(_)) = dialogs.top() {
        dialogs.close();
    }
    let index = gallery.scenes.iter().position(|scene| Some(&scene.id) == showing.as_ref());
    gallery.show(index.unwrap_or_default());
}

/// Sets the scene up, then sends its actions one by one, and moves on when it has been still for a while.
fn play_scene(
    time: Res<Time>,
    rules: Res<Rulebook>,
    playback: Res<Playback>,
    mut events: MessageReader<Presented>,
    mut gallery: ResMut<Gallery>,
    mut progress: ResMut<SceneProgress>,
    mut selection: ResMut<OddsSelection>,
    mut actions: MessageWriter<PlayerAction>,
    mut commands: Commands,
) {
    let Some(scene) = gallery.scenes.get(gallery.index).cloned() else { return };
    let asked = events.read().filter(|event| matches!(***event, GameEvent::Asked(_))).count() > 0;
    progress.since_acting += time.delta_secs();
    progress.idle_seconds =
        if playback.is_busy() { 0.0 } else { progress.idle_seconds + time.delta_secs() };
    gallery.is_acting = !gallery.fresh && (1..scene.actions.len()).contains(&progress.acted);
    if gallery.fresh {
        (gallery.fresh, gallery.begun, *progress) =
            (false, gallery.begun + 1, SceneProgress::default());
        *selection = scene.verb.map(OddsSelection::of).unwrap_or_default();
        commands.queue(scene.game(&rules.0, gallery.begun));
    } else if asked {
        actions.write(scene.answer);
    } else if let Some(action) = scene.actions.get(progress.acted)
        && progress.idle_seconds >= if progress.acted == 0 { LEAD_IN_SECONDS } else { BEAT_SECONDS }
        && progress.since_acting >= playback.step_seconds()
    {
        *progress = SceneProgress { acted: progress.acted + 1, ..default() };
        actions.write(action.clone());
    } else if progress.idle_seconds >= LINGER_SECONDS {
        gallery.skip(1);
    }
}

fn obey_viewer(
    mut requests: MessageReader<ViewerCommand>,
    mut gallery: ResMut<Gallery>,
    mut dialogs: ResMut<DialogStack>,
) {
    for &request in requests.read() {
        dialogs.close_all();
        match request {
            ViewerCommand::Pause => gallery.paused ^= true,
            ViewerCommand::Step => (gallery.paused, gallery.stepping) = (true, true),
            ViewerCommand::Slow => gallery.slow ^= true,
            ViewerCommand::Skip(by) => gallery.skip(by),
            ViewerCommand::Show(index) => gallery.show(index),
            ViewerCommand::List => {
                dialogs.open(Dialog::Scenes(gallery.scenes.clone()));
                dialogs.point_at(gallery.index);
            }
            ViewerCommand::ChangeSpeed(_) => {}
        }
    }
}

fn set_clock(
    mut gallery: ResMut<Gallery>,
    mut clock: ResMut<Time<Virtual>>,
    mut time: ResMut<Time>,
) {
    clock.set_relative_speed(match (gallery.paused, gallery.slow) {
        (true, _) => 0.0,
        (_, true) => SLOW_SPEED,
        _ => 1.0,
    });
    if std::mem::take(&mut gallery.stepping) {
        clock.advance_by(STEP);
        *time = clock.as_generic();
    }
}

fn caption(rules: Res<Rulebook>, gallery: Res<Gallery>) -> Option<Caption> {
    let Scene { id, title, caption, .. } = gallery.scenes.get(gallery.index)?;
    let pace = match (gallery.paused, gallery.slow) {
        (true, _) => rules.label(Label::ScenePaused),
        (_, true) => rules.label(Label::SceneSlow),
        _ => "",
    };
    let footnote = rules.label_with(
        Label::SceneFootnote,
        &[&id, &(gallery.index + 1), &gallery.scenes.len(), &pace],
    );
    Some(Caption { title: title.clone(), sentence: caption.clone(), footnote })
}
