//! Shows a replay, by sending its actions to the real game one after another.
//!
//! If the rules have changed since, it shows the replay's film instead.

use bevy::prelude::*;

use super::caption::{Caption, draw_caption};
use crate::{
    game::{
        GameEvent, GameSystems, PlayerAction, Rulebook,
        recording::{FilmEntry, Projector},
        save::{Divergence, Replay},
    },
    rules::{Rules, defs::Label, text::capitalised},
    view::{
        intent::ViewerCommand,
        playback::{Playback, STEP_SECONDS},
        screen::Screen,
        system_order::ViewSystems,
    },
};

const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

pub(super) fn plugin(app: &mut App) {
    let update = (
        (obey_viewer, send_next_action).chain().after(ViewSystems::Decide).before(GameSystems),
        check_replay.after(GameSystems).before(ViewSystems::Present),
        caption.pipe(draw_caption).in_set(ViewSystems::Draw),
    );
    app.add_systems(PreUpdate, set_clock.run_if(in_state(Screen::Replay)))
        .add_systems(Update, update.run_if(in_state(Screen::Replay)))
        .add_systems(OnExit(Screen::Replay), |mut commands: Commands| {
            commands.remove_resource::<ReplayViewer>()
        });
}

/// The replay that is being watched, and how far it has got. It exists only on that screen.
#[derive(Resource)]
pub(crate) struct ReplayViewer {
    replay: Replay,
    /// The takes of its film, if that is what is shown.
    film: Option<(Vec<Vec<FilmEntry>>, Projector)>,
    /// Where it stopped going as recorded, if it has.
    divergence: Option<Divergence>,
    played: usize,
    /// How many actions had been played when it was last compared with the record.
    checked: Option<usize>,
    speed_step: usize,
    paused: bool,
    stepping: bool,
}

impl ReplayViewer {
    pub(crate) fn open(world: &mut World, replay: Replay) {
        world.resource_mut::<NextState<Screen>>().set(Screen::Replay);
        replay.beginning().apply(world);
        let rules = world.resource::<Rulebook>().clone();
        let needs_checking = replay.film_begins_late() || replay.lacks_checkpoints();
        let verdict = needs_checking.then(|| replay.verify(rules.0.clone()));
        let actions_show_more = replay.film_begins_late() && verdict == Some(Ok(()));
        let film = replay.film_for(&rules).filter(|_| !actions_show_more);
        let film = film.map(|takes| (takes, Projector::default()));
        // With no checkpoints, a game that has gone astray would be shown as if it were the one recorded.
        let is_unchecked = film.is_none() && replay.lacks_checkpoints();
        let divergence = verdict.and_then(Result::err).filter(|_| is_unchecked);
        let mut viewer = Self {
            checked: (film.is_some() || divergence.is_some()).then_some(0),
            replay,
            film,
            divergence,
            played: 0,
            speed_step: 1,
            paused: false,
            stepping: false,
        };
        if viewer.film.is_some() {
            world.write_message(GameEvent::Began);
            world.write_message_batch(viewer.next_take(&rules));
        }
        world.insert_resource(viewer);
    }

    fn length(&self) -> usize {
        self.film.as_ref().map_or(self.replay.actions().len(), |(takes, _)| takes.len())
    }

    fn next_take(&mut self, rules: &Rules) -> Vec<GameEvent> {
        let Some((takes, projector)) = &mut self.film else { return Vec::new() };
        let (take, seed) =
            (takes.get(self.played).cloned().unwrap_or_default(), self.replay.story().seed);
        self.played += 1;
        self.checked = Some(self.played);
        let events = take.into_iter().filter_map(|entry| projector.project(rules, seed, entry));
        events.chain([GameEvent::Waiting]).collect()
    }
}

fn send_next_action(
    time: Res<Time>,
    mut playback: ResMut<Playback>,
    mut viewer: ResMut<ReplayViewer>,
    mut idle_seconds: Local<f32>,
    rules: Res<Rulebook>,
    mut actions: MessageWriter<PlayerAction>,
    mut events: MessageWriter<GameEvent>,
) {
    *idle_seconds += time.delta_secs();
    let is_due =
        viewer.stepping || !viewer.paused && !playback.is_busy() && *idle_seconds >= STEP_SECONDS;
    let is_ready = viewer.divergence.is_none() && viewer.checked == Some(viewer.played);
    if !is_due || !is_ready || viewer.played >= viewer.length() {
        return;
    }
    playback.hurry();
    (viewer.stepping, *idle_seconds) = (false, 0.0);
    if viewer.film.is_some() {
        events.write_batch(viewer.next_take(&rules));
    } else {
        actions.write(viewer.replay.actions()[viewer.played].clone());
        viewer.played += 1;
    }
}

/// Compares the game with the record after each action. That needs the whole world.
fn check_replay(world: &mut World) {
    let ReplayViewer { replay, played, checked, .. } = world.resource();
    if *checked != Some(*played) {
        let divergence = replay.check_against(world).err();
        let mut viewer = world.resource_mut::<ReplayViewer>();
        (viewer.divergence, viewer.checked) = (divergence, Some(viewer.played));
    }
}

fn obey_viewer(mut requests: MessageReader<ViewerCommand>, mut viewer: ResMut<ReplayViewer>) {
    for &request in requests.read() {
        match request {
            ViewerCommand::Pause => viewer.paused ^= true,
            ViewerCommand::Step => (viewer.paused, viewer.stepping) = (true, true),
            ViewerCommand::ChangeSpeed(by) => {
                viewer.speed_step =
                    viewer.speed_step.saturating_add_signed(by).min(SPEEDS.len() - 1)
            }
            _ => {}
        }
    }
}

fn set_clock(viewer: Res<ReplayViewer>, mut clock: ResMut<Time<Virtual>>) {
    clock.set_relative_speed(SPEEDS[viewer.speed_step]);
}

fn caption(rules: Res<Rulebook>, viewer: Res<ReplayViewer>) -> Option<Caption> {
    let (total, footnote) = (viewer.length(), viewer.replay.to_string());
    let state = match &viewer.divergence {
        Some(divergence) => {
            let sentence = capitalised(&format!("{divergence}."));
            return Some(Caption {
                detail: String::new(),
                title: rules.label(Label::ReplayStops).to_owned(),
                sentence,
                footnote,
            });
        }
        None if viewer.played == total => rules.label(Label::ReplayEnded).to_owned(),
        None if viewer.paused => rules.label(Label::ReplayPaused).to_owned(),
        None => rules.label_with(Label::ReplaySpeed, &[&SPEEDS[viewer.speed_step]]),
    };
    Some(Caption {
        detail: String::new(),
        title: rules
            .label(if viewer.film.is_some() { Label::ReplayAsFilmed } else { Label::ReplayTitle })
            .to_owned(),
        sentence: rules.label_with(Label::ReplayProgress, &[&viewer.played, &total, &state]),
        footnote,
    })
}
