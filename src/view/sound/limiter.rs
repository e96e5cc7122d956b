//! The last effect on all that is heard: however many loud sounds a pack plays at once, the sum is bearable.

use fundsp::prelude32::{An, Limiter as PeakLimiter, U2, limiter_stereo};
use kira::{Frame, effect::Effect, info::Info};

/// No sample is larger: 3 dB below full scale.
const PEAK: f32 = 0.7;
/// The most that the mean square may be, over `WINDOW_SECONDS`: 18 dB below full scale.
const POWER: f32 = 0.016;
const WINDOW_SECONDS: f32 = 0.15;

/// Holds down sustained loudness first, and then peaks.
pub(super) struct Limiter {
    power: f32,
    peaks: An<PeakLimiter<U2>>,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { power: 0.0, peaks: limiter_stereo(0.002, 0.1) }
    }
}

impl Effect for Limiter {
    fn init(&mut self, sample_rate: u32, _: usize) {
        self.on_change_sample_rate(sample_rate);
    }

    fn on_change_sample_rate(&mut self, sample_rate: u32) {
        self.peaks.set_sample_rate(sample_rate.into());
    }

    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        for Frame { left, right } in frames {
            // The floor keeps `power` from becoming denormal in a long silence.
            let square = ((*left * *left + *right * *right) / 2.0).max(1e-12);
            self.power += (square - self.power) * dt as f32 / WINDOW_SECONDS;
            let gain = (POWER / self.power).min(1.0).sqrt() / PEAK;
            let limited = self.peaks.filter_stereo(*left * gain, *right * gain);
            [*left, *right] = [limited.0, limited.1].map(|it| it.clamp(-1.0, 1.0) * PEAK);
        }
    }
}
