//! Shows a replay, by sending its actions to the real game one after another.

use bevy::prelude::*;

use super::{
    Frame,
    gallery::Remote,
    playback::{Playback, STEP_SECONDS},
};
use crate::{
    game::{
        GameSystems, PlayerAction,
        save::{Divergence, Replay},
    },
    rules::text::capitalised,
};

const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

pub(super) fn plugin(app: &mut App) {
    let systems = (screen.in_set(Frame::Decide), judge.after(GameSystems).before(Frame::Play));
    app.add_systems(Update, systems.run_if(resource_exists::<Screening>));
}

/// Present while a replay is on show.
#[derive(Resource)]
pub(crate) struct Screening {
    replay: Replay,
    /// Where it stopped going as recorded, if it has.
    parting: Option<Divergence>,
    played: usize,
    /// How many actions had been played when it was last compared with the record.
    judged: Option<usize>,
    gear: usize,
    paused: bool,
    stepping: bool,
}

impl Screening {
    pub(crate) fn begin(world: &mut World, replay: Replay) {
        replay.beginning().apply(world);
        world.insert_resource(Self {
            replay,
            parting: None,
            played: 0,
            judged: None,
            gear: 1,
            paused: false,
            stepping: false,
        });
    }

    pub(super) fn speed(&self) -> f32 {
        SPEEDS[self.gear]
    }

    pub(super) fn operate(&mut self, remote: Remote) {
        match remote {
            Remote::Pause => self.paused ^= true,
            Remote::Step => (self.paused, self.stepping) = (true, true),
            Remote::Gear(by) => {
                self.gear = self.gear.saturating_add_signed(by).min(SPEEDS.len() - 1)
            }
            _ => {}
        }
    }

    /// A title, a sentence and a footnote.
    pub(super) fn caption(&self) -> [String; 3] {
        let total = self.replay.actions().len();
        let state = match &self.parting {
            Some(parting) => {
                return [
                    "This replay stops here".to_owned(),
                    capitalised(&format!("{parting}.")),
                    self.replay.to_string(),
                ];
            }
            None if self.played == total => "the end".to_owned(),
            None if self.paused => "paused".to_owned(),
            None => format!("speed ×{}", self.speed()),
        };
        [
            "Replay".to_owned(),
            format!("Action {} of {total} · {state}", self.played),
            self.replay.to_string(),
        ]
    }
}

fn screen(
    time: Res<Time>,
    mut playback: ResMut<Playback>,
    mut screening: ResMut<Screening>,
    mut idle_seconds: Local<f32>,
    mut actions: MessageWriter<PlayerAction>,
) {
    *idle_seconds += time.delta_secs();
    let is_due = screening.stepping
        || !screening.paused && !playback.is_busy() && *idle_seconds >= STEP_SECONDS;
    if let Some(action) = screening.replay.actions().get(screening.played).filter(|_| {
        is_due && screening.parting.is_none() && screening.judged == Some(screening.played)
    }) {
        playback.hurry();
        actions.write(action.clone());
        (screening.played, screening.stepping, *idle_seconds) = (screening.played + 1, false, 0.0);
    }
}

fn judge(world: &mut World) {
    let Screening { replay, played, judged, .. } = world.resource();
    if *judged != Some(*played) {
        let parting = replay.judge(world).err();
        let mut screening = world.resource_mut::<Screening>();
        (screening.parting, screening.judged) = (parting, Some(screening.played));
    }
}
