//! Chooses the moments of a scene that still pictures show.

use std::time::Duration;

use image::RgbaImage;

use super::scene_recorder::{LostFrame, MAX_FRAMES, SceneRecorder};
use crate::{
    game::{Rulebook, headless::Scene},
    rules::Id,
    view::{playback::Playback, screens::Gallery},
};

/// The step between frames that nobody will see.
const TICK: Duration = Duration::from_millis(50);
/// How many frames of a strip go to what leads up to an outcome, and how many ticks apart they are.
const WIND_UP: (u32, u32) = (2, 4);

/// When things happen in a scene, in ticks.
struct SceneTimes {
    start: u32,
    /// When an outcome's own animation begins. A demo is of interest from its start.
    heart: u32,
    peak: u32,
    end: u32,
}

impl SceneTimes {
    /// A glimpse of the wind-up, and then moments spread evenly through the rest, one of which is the peak.
    fn moments(&self, count: u32) -> Vec<u32> {
        let early = (0..WIND_UP.0.min(count - 1)).map(|nth| self.start + 3 + nth * WIND_UP.1);
        let mut moments: Vec<_> = early.filter(|&it| it < self.heart).collect();
        let (glimpses, left) = (moments.len(), count - moments.len() as u32);
        moments.extend(
            (0..left)
                .map(|nth| self.heart + 1 + (self.end - self.heart) * (2 * nth + 1) / (2 * left)),
        );
        if let Some(nearest) =
            moments[glimpses..].iter_mut().min_by_key(|it| it.abs_diff(self.peak))
        {
            *nearest = self.peak;
        }
        moments
    }
}

fn ticks(seconds: f32) -> u32 {
    (seconds / TICK.as_secs_f32()).round() as u32
}

impl SceneRecorder {
    /// Plays a scene unseen, to learn when things happen in it.
    fn rehearse(&mut self, scene: &Scene) -> SceneTimes {
        let rules = self.app.world().resource::<Rulebook>().clone();
        let main = scene.main_animation(&rules.0).map(|id| &rules.animations[Id::new(id)]);
        self.begin(scene);
        let (mut start, mut end, mut peak) = (None, 0, None);
        for tick in 1..MAX_FRAMES as u32 {
            self.skip(TICK);
            if self.is_over() {
                break;
            }
            let playback = self.app.world().resource::<Playback>();
            let run = main.and_then(|def| {
                Some((def, playback.runs.iter().find(|run| run.animation.id == def.id)?))
            });
            if let Some((def, run)) = run.filter(|_| peak.is_none()) {
                let at = def.peak.unwrap_or(def.length / 2.0);
                peak = Some(tick + ticks(at));
                // An outcome is over with its own animation, whatever else the dice then bring.
                if scene.row.is_some() {
                    let lasts = (run.acts_until - run.started).min(def.length.max(at) + 0.2);
                    return SceneTimes {
                        start: start.unwrap_or(tick),
                        heart: tick,
                        peak: tick + ticks(at),
                        end: tick + ticks(lasts),
                    };
                }
            }
            if self.app.world().resource::<Gallery>().is_acting() || playback.is_busy() {
                (start, end) = (start.or(Some(tick)), tick);
            }
        }
        let start = start.unwrap_or(0);
        SceneTimes { start, heart: start, peak: peak.unwrap_or(start), end: end.max(start) }
    }

    /// The peak of a scene; or several frames that tell it.
    pub(crate) fn stills(
        &mut self,
        scene: &Scene,
        count: u32,
    ) -> Result<Vec<RgbaImage>, LostFrame> {
        let moments = self.rehearse(scene).moments(count);
        self.begin(scene);
        let mut now = 0;
        let still = |moment: u32| {
            (now..moment).for_each(|_| self.skip(TICK));
            now = now.max(moment);
            self.capture(Duration::ZERO)
        };
        moments.into_iter().map(still).collect()
    }
}
