//! The Gallery: plays the reel and then every scene in turn, through the real game, with a caption.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use super::{
    caption::{Caption, draw_caption},
    scene_pictures::{ScenePictures, show_pictures},
};
use crate::{
    game::{
        GameEvent, GameSystems, PlayerAction, Rulebook,
        headless::{Programme, Scene},
        save::KeptGame,
    },
    rules::{Rules, defs::Label},
    view::{
        background::{Background, Job},
        intent::{Dialog, GoTo, OddsSelection, ScreenChange, ViewerCommand},
        playback::{Playback, Presented},
        screen::{IdleReel, Screen},
        state::{DialogStack, SeenOutcomes},
        system_order::ViewSystems,
    },
};

/// How long all is still before a scene's first action and after its last: in a chapter, and in a reel.
const LEAD_IN_SECONDS: [f32; 2] = [0.6, 0.15];
const LINGER_SECONDS: [f32; 2] = [1.4, 0.55];
const BEAT_SECONDS: f32 = 0.14;
const SLOW_SPEED: f32 = 0.25;
const STEP: Duration = Duration::from_millis(40);

pub(super) fn plugin(app: &mut App) {
    let update = (
        list_scenes.before(play_scene),
        obey_viewer.after(ViewSystems::Decide).before(ViewSystems::Follow),
        caption.pipe(draw_caption).in_set(ViewSystems::Draw),
        show_pictures.after(ViewSystems::Draw),
    );
    app.add_plugins(scene_plugin)
        .add_systems(PreUpdate, set_clock.run_if(in_state(Screen::Gallery)))
        .add_systems(Update, update.run_if(in_state(Screen::Gallery)))
        .add_systems(OnEnter(Screen::Gallery), |mut commands: Commands| {
            commands.init_resource::<ScenePictures>()
        })
        .add_systems(OnExit(Screen::Gallery), |mut commands: Commands| {
            commands.remove_resource::<Gallery>();
            commands.remove_resource::<ScenePictures>();
            commands.remove_resource::<IdleReel>();
        });
}

/// Only what acts the scenes out, which needs no window.
pub(crate) fn scene_plugin(app: &mut App) {
    let play = play_scene.before(ViewSystems::ReadInput).before(GameSystems);
    app.init_resource::<SceneProgress>()
        .init_resource::<OddsSelection>()
        .add_systems(Update, play.run_if(in_state(Screen::Gallery)));
}

/// The Gallery's scenes, which of them is playing, and at what speed. It exists only on that screen.
///
/// The default one lists its scenes in the background, and then begins with the first.
#[derive(Resource, Default)]
pub(crate) struct Gallery {
    programme: Arc<Programme>,
    /// The rules that the programme was made from.
    rules: Option<Arc<Rules>>,
    index: usize,
    /// The id of the scene that loops, if one does. It is kept while an edit has taken that scene away.
    pub(crate) looped: Option<String>,
    paused: bool,
    slow: bool,
    stepping: bool,
    /// Whether the present scene has been set up.
    has_begun: bool,
    /// Whether some of its actions have been sent, and some are still to come.
    is_acting: bool,
    /// Counts the scenes begun, and seeds each, so that a scene never plays quite the same twice.
    pub(crate) begun: u64,
}

impl Gallery {
    /// A Gallery of this programme, which loops the scene `looped` if one is named.
    pub(crate) fn with(rules: &Rulebook, programme: Programme, looped: Option<String>) -> Self {
        let index = looped.as_ref().and_then(|id| programme.find(id)).unwrap_or_default();
        Self {
            programme: programme.into(),
            rules: Some(rules.0.clone()),
            index,
            looped,
            ..default()
        }
    }

    pub(crate) fn open(self, world: &mut World) {
        world.insert_resource(self);
        NextState::set_if_neq(&mut world.resource_mut(), Screen::Gallery);
    }

    pub(crate) fn is_acting(&self) -> bool {
        self.is_acting
    }

    pub(crate) fn scene(&self) -> Option<&Scene> {
        self.programme.scenes.get(self.index)
    }

    fn is_in_a_reel(&self) -> bool {
        self.programme
            .chapters
            .get(self.programme.chapter_of(self.index))
            .is_some_and(|it| it.is_a_reel)
    }

    fn restart(&mut self) {
        (self.has_begun, self.paused) = (false, false);
    }

    fn show(&mut self, index: usize) {
        self.index = index;
        self.looped = self.looped.take().and(self.scene().map(|scene| scene.id.clone()));
        self.restart();
    }

    fn skip(&mut self, by: isize) {
        let count = self.programme.scenes.len().max(1) as isize;
        self.show((self.index as isize + by).rem_euclid(count) as usize);
    }
}

/// How many of the present scene's actions have been sent, and how long it has been still.
#[derive(Resource, Default)]
struct SceneProgress {
    acted: usize,
    idle_seconds: f32,
    since_acting: f32,
}

/// Lists the scenes whenever the rules are new, and starts the one that was playing again.
fn list_scenes(
    (rules, seen, hall): (Res<Rulebook>, Res<SeenOutcomes>, Option<Res<KeptGame>>),
    mut background: Background,
    mut job: Local<Job<(), Programme>>,
    mut dialogs: ResMut<DialogStack>,
    mut gallery: ResMut<Gallery>,
) {
    if gallery.rules.as_ref().is_some_and(|it| Arc::ptr_eq(it, &rules.0)) {
        return;
    }
    let Some(programme) = background.answer(&mut job, &(), |rules, ()| Programme::of(rules)) else {
        return;
    };
    *job = default();
    if let Some(Dialog::Scenes(..)) = dialogs.top() {
        dialogs.close();
    }
    let wanted = gallery.looped.as_ref().or(gallery.scene().map(|scene| &scene.id));
    let is_in_place = programme.scenes.get(gallery.index).is_some_and(|it| Some(&it.id) == wanted);
    if wanted.is_none() && hall.is_some() {
        // Someone who comes from the Hall is not shown first what they have just seen there.
        let is_new = |it: &Scene| it.row.as_ref().is_none_or(|row| !seen.contains(&row.id));
        gallery.index = programme.scenes.iter().position(is_new).unwrap_or_default();
    } else if !is_in_place {
        gallery.index = wanted.and_then(|id| programme.find(id)).unwrap_or_default();
    }
    (gallery.programme, gallery.rules) = (programme.into(), Some(rules.0.clone()));
    gallery.restart();
}

/// Sets the scene up, then sends its actions one by one, and moves on when it has been still for a while.
fn play_scene(
    time: Res<Time>,
    (rules, playback, idle_reel): (Res<Rulebook>, Res<Playback>, Option<Res<IdleReel>>),
    mut events: MessageReader<Presented>,
    mut gallery: ResMut<Gallery>,
    mut progress: ResMut<SceneProgress>,
    mut selection: ResMut<OddsSelection>,
    mut actions: MessageWriter<PlayerAction>,
    mut commands: Commands,
) {
    let programme = gallery.programme.clone();
    let Some(scene) = programme.scenes.get(gallery.index) else { return };
    let asked = events.read().filter(|event| matches!(***event, GameEvent::Asked(_))).count() > 0;
    let pace = usize::from(gallery.is_in_a_reel());
    progress.since_acting += time.delta_secs();
    progress.idle_seconds =
        if playback.is_busy() { 0.0 } else { progress.idle_seconds + time.delta_secs() };
    gallery.is_acting = gallery.has_begun && (1..scene.actions.len()).contains(&progress.acted);
    if !gallery.has_begun {
        (gallery.has_begun, gallery.begun, *progress) =
            (true, gallery.begun.wrapping_add(1), SceneProgress::default());
        *selection = scene.gamble.map(Into::into).unwrap_or_default();
        commands.queue(scene.game(&rules.0, gallery.begun));
    } else if asked {
        actions.write(scene.answer.clone());
    } else if let Some(action) = scene.actions.get(progress.acted) {
        let wait = if progress.acted == 0 { LEAD_IN_SECONDS[pace] } else { BEAT_SECONDS };
        if progress.idle_seconds >= wait && progress.since_acting >= playback.step_seconds() {
            *progress = SceneProgress { acted: progress.acted + 1, ..default() };
            actions.write(action.clone());
        }
    } else if progress.idle_seconds >= LINGER_SECONDS[pace] {
        match &gallery.looped {
            Some(_) => gallery.restart(),
            None if idle_reel.is_some()
                && gallery.index + 1 == programme.chapters[0].scenes.end =>
            {
                commands.write_message(ScreenChange { to: GoTo::Title, must_save: false });
            }
            None => gallery.skip(1),
        }
    }
}

fn obey_viewer(
    mut requests: MessageReader<ViewerCommand>,
    mut gallery: ResMut<Gallery>,
    mut dialogs: ResMut<DialogStack>,
) {
    for &request in requests.read() {
        dialogs.close_all();
        let Some(Scene { id, .. }) = gallery.scene().cloned() else { continue };
        match request {
            ViewerCommand::Pause => gallery.paused ^= true,
            ViewerCommand::Step => (gallery.paused, gallery.stepping) = (true, true),
            ViewerCommand::Slow => gallery.slow ^= true,
            ViewerCommand::Loop => gallery.looped = gallery.looped.take().xor(Some(id)),
            ViewerCommand::Skip(by) => gallery.skip(by),
            ViewerCommand::Show(index) => gallery.show(index),
            ViewerCommand::ShowOutcome(outcome) => {
                let exhibit = id.split('/').next().unwrap_or_default();
                let index = gallery.programme.find(&format!("{exhibit}/{outcome}"));
                index.into_iter().for_each(|index| gallery.show(index));
            }
            ViewerCommand::List => {
                let chapter = gallery.programme.chapter_of(gallery.index);
                dialogs.open(Dialog::Scenes(gallery.programme.clone(), chapter));
                dialogs.point_at(gallery.index - gallery.programme.chapters[chapter].scenes.start);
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

fn caption(
    rules: Res<Rulebook>,
    gallery: Res<Gallery>,
    idle_reel: Option<Res<IdleReel>>,
) -> Option<Caption> {
    let Scene { id, title, caption, detail, .. } = gallery.scene()?;
    let chapter = &gallery.programme.chapters[gallery.programme.chapter_of(gallery.index)];
    let modes = [
        (gallery.paused, Label::ScenePaused),
        (gallery.slow, Label::SceneSlow),
        (gallery.looped.is_some(), Label::SceneLooped),
    ];
    let modes: String =
        modes.into_iter().filter(|(is_on, _)| *is_on).map(|(_, it)| rules.label(it)).collect();
    let (nth, total) = (gallery.index - chapter.scenes.start + 1, chapter.scenes.len());
    let footnote = match idle_reel {
        Some(_) => rules.label(Label::PressAnyKey).to_owned(),
        None => {
            rules.label_with(Label::SceneFootnote, &[&chapter.title, &nth, &total, &id, &modes])
        }
    };
    Some(Caption {
        title: title.clone(),
        sentence: caption.clone(),
        detail: detail.clone(),
        footnote,
    })
}
