//! Shows a replay, by sending its actions to the real game one after another.

use bevy::prelude::*;

use super::caption::{Caption, draw_caption};
use crate::{
    game::{
        GameSystems, PlayerAction, Rulebook,
        save::{Divergence, Replay},
    },
    rules::{defs::Label, text::capitalised},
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
        world.insert_resource(Self {
            replay,
            divergence: None,
            played: 0,
            checked: None,
            speed_step: 1,
            paused: false,
            stepping: false,
        });
    }
}

fn send_next_action(
    time: Res<Time>,
    mut playback: ResMut<Playback>,
    mut viewer: ResMut<ReplayViewer>,
    mut idle_seconds: Local<f32>,
    mut actions: MessageWriter<PlayerAction>,
) {
    *idle_seconds += time.delta_secs();
    let is_due =
        viewer.stepping || !viewer.paused && !playback.is_busy() && *idle_seconds >= STEP_SECONDS;
    if let Some(action) =
        viewer.replay.actions().get(viewer.played).filter(|_| {
            is_due && viewer.divergence.is_none() && viewer.checked == Some(viewer.played)
        })
    {
        playback.hurry();
        actions.write(action.clone());
        (viewer.played, viewer.stepping, *idle_seconds) = (viewer.played + 1, false, 0.0);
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
    let (total, footnote) = (viewer.replay.actions().len(), viewer.replay.to_string());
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
        title: rules.label(Label::ReplayTitle).to_owned(),
        sentence: rules.label_with(Label::ReplayProgress, &[&viewer.played, &total, &state]),
        footnote,
    })
}
