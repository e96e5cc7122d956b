//! Shows a replay, by sending its actions to the real game one after another.

use bevy::prelude::*;

use super::{Frame, Playback, gallery::Remote, playback::STEP_SECONDS};
use crate::game::{PlayerAction, Replay, Rulebook};

const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, screen.run_if(resource_exists::<Screening>).in_set(Frame::Decide));
}

/// Present while a replay is on show.
#[derive(Resource)]
pub(crate) struct Screening {
    replay: Replay,
    /// Why it cannot be played, if it cannot.
    mismatch: Option<String>,
    played: usize,
    gear: usize,
    paused: bool,
    stepping: bool,
}

impl Screening {
    pub(crate) fn begin(world: &mut World, replay: Replay) {
        replay.setup().apply(world);
        let mismatch = replay.mismatch(world.resource::<Rulebook>());
        world.insert_resource(Self {
            replay,
            mismatch,
            played: 0,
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
        let state = match &self.mismatch {
            Some(why) => {
                return [
                    "This replay cannot be shown".to_owned(),
                    format!("It would drift, since {why}."),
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
    if let Some(action) = screening
        .replay
        .actions()
        .get(screening.played)
        .filter(|_| is_due && screening.mismatch.is_none())
    {
        playback.hurry();
        actions.write(action.clone());
        (screening.played, screening.stepping, *idle_seconds) = (screening.played + 1, false, 0.0);
    }
}
