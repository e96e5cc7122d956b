//! Turns scrolling into whole steps. A trackpad sends pixels, with momentum, and Windows sends fractions of a line.

use std::time::Duration;

use bevy::input::mouse::MouseScrollUnit;

const PIXELS_TO_A_STEP: f32 = 80.0;
/// A trackpad takes no more than a step in this time, so that a flick does not run through a whole list.
const SHORTEST_STEP: Duration = Duration::from_millis(120);
/// What is left of a scroll is forgotten after this long.
const PAUSE: Duration = Duration::from_millis(400);

/// The scrolling that has yet to add up to a step.
#[derive(Default)]
pub(crate) struct Wheel {
    steps: f32,
    last_turn: Duration,
    last_step: Option<Duration>,
}

impl Wheel {
    /// Adds a turn of the wheel. Returns 1 or -1 if that makes a step up or down.
    pub(crate) fn turn(&mut self, by: f32, unit: MouseScrollUnit, now: Duration) -> Option<isize> {
        if now - std::mem::replace(&mut self.last_turn, now) > PAUSE || by * self.steps < 0.0 {
            self.steps = 0.0;
        }
        let is_a_trackpad = unit == MouseScrollUnit::Pixel;
        self.steps += if is_a_trackpad { by / PIXELS_TO_A_STEP } else { by };
        let is_too_soon =
            is_a_trackpad && self.last_step.is_some_and(|then| now - then < SHORTEST_STEP);
        // Fractions of a line may fall a hair short of the whole.
        if self.steps.abs() < 0.999 || is_too_soon {
            return None;
        }
        self.last_step = Some(now);
        Some(std::mem::take(&mut self.steps).signum() as isize)
    }
}
