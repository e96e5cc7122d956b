//! Keeps the echo from dying away to denormal numbers, on which some processors are a hundred times slower.

use kira::{Frame, effect::Effect, info::Info};

/// Adds an offset far below hearing.
pub(super) struct DenormalGuard;

impl Effect for DenormalGuard {
    fn process(&mut self, frames: &mut [Frame], _: f64, _: &Info) {
        frames.iter_mut().for_each(|it| *it += Frame::from_mono(1e-15));
    }
}
